name: OpenRouter
sources:
  - kind: openapi
    location: https://openrouter.ai/openapi.json
  - kind: notes
    location: https://openrouter.ai/docs/changelog
packages:
  - { ecosystem: npm, name: "@openrouter/sdk" }
  - { ecosystem: pypi, name: openrouter }
relatedPackages:
  npm: ["@openrouter/ai-sdk-provider"]
hosts: [openrouter.ai]
basePath: /api
settingPrefixes: [OPENROUTER, OPEN_ROUTER]
