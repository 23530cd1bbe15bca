name: xAI
sources:
  - kind: notes
    location: https://docs.x.ai/developers/release-notes
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: xAI }
packages:
  - { ecosystem: pypi, name: xai-sdk }
relatedPackages:
  npm: ["@ai-sdk/xai", "@langchain/xai"]
  pypi: [langchain-xai]
hosts: [api.x.ai]
settingPrefixes: [XAI, GROK]
