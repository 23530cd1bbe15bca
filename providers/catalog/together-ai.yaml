name: Together AI
sources:
  - kind: notes
    location: https://docs.together.ai/docs/deprecations.md
packages:
  - { ecosystem: npm, name: together-ai }
  - { ecosystem: pypi, name: together }
relatedPackages:
  npm: ["@ai-sdk/togetherai"]
  pypi: [langchain-together]
hosts: [api.together.xyz, api.together.ai]
settingPrefixes: [TOGETHER, TOGETHERAI]
