name: Docusign
sources:
  - kind: openapi
    location: github:docusign/OpenAPI-Specifications/esignature.rest.swagger-v2.1.json
    options: { branch: master }
  - kind: notes
    location: https://raw.githubusercontent.com/docusign/docusign-esign-node-client/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: docusign-esign } }
packages:
  - { ecosystem: npm, name: docusign-esign }
  - { ecosystem: pypi, name: docusign-esign }
hosts: ["*.docusign.net"]
