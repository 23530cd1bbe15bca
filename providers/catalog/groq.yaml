name: Groq
sources:
  - kind: notes
    location: https://console.groq.com/docs/deprecations
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Groq }
packages:
  - { ecosystem: npm, name: groq-sdk }
  - { ecosystem: pypi, name: groq }
relatedPackages:
  npm: ["@ai-sdk/groq", "@langchain/groq"]
  pypi: [langchain-groq, llama-index-llms-groq]
hosts: [api.groq.com]
