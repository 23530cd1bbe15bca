name: Fireworks AI
sources:
  - kind: notes
    location: https://docs.fireworks.ai/updates/changelog.md
packages:
  - { ecosystem: pypi, name: fireworks-ai, module: fireworks }
relatedPackages:
  npm: ["@ai-sdk/fireworks"]
  pypi: [langchain-fireworks]
hosts: [api.fireworks.ai]
settingPrefixes: [FIREWORKS]
