name: DeepSeek
sources:
  - kind: notes
    location: https://api-docs.deepseek.com/updates/
relatedPackages:
  npm: ["@ai-sdk/deepseek", "@langchain/deepseek"]
  pypi: [langchain-deepseek]
hosts: [api.deepseek.com]
