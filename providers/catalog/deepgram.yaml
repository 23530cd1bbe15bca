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
hosts: [api.deepgram.com]
