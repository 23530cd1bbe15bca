name: Deepgram
sources:
  - kind: openapi
    location: github:deepgram/deepgram-api-specs/openapi.yml
    options: { branch: main }
  - kind: notes
    location: https://developers.deepgram.com/changelog
packages:
  - { ecosystem: npm, name: "@deepgram/sdk" }
  - { ecosystem: pypi, name: deepgram-sdk, module: deepgram }
  - { ecosystem: go, name: github.com/deepgram/deepgram-go-sdk }
  - { ecosystem: nuget, name: Deepgram }
  - { ecosystem: cargo, name: deepgram }
relatedPackages:
  npm: ["@ai-sdk/deepgram"]
hosts: [api.deepgram.com, agent.deepgram.com]
