name: Mistral AI
sources:
  - kind: openapi
    location: github:mistralai/platform-docs-public/openapi.yaml
  - kind: notes
    location: https://docs.mistral.ai/getting-started/changelog
packages:
  - { ecosystem: npm, name: "@mistralai/mistralai" }
  - { ecosystem: pypi, name: mistralai }
responses:
  streamEnd: "[DONE]"
