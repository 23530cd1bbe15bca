name: xAI
sources:
  - kind: notes
    location: https://docs.x.ai/developers/release-notes
packages:
  - { ecosystem: pypi, name: xai-sdk }
relatedPackages:
  npm: ["@ai-sdk/xai", "@langchain/xai"]
  pypi: [langchain-xai]
hosts: [api.x.ai]
settingPrefixes: [XAI, GROK]
