name: Cohere
sources:
  - kind: openapi
    location: github:cohere-ai/cohere-developer-experience/cohere-openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.cohere.com/changelog
packages:
  - { ecosystem: npm, name: cohere-ai }
  - { ecosystem: pypi, name: cohere }
hosts: [api.cohere.com]
