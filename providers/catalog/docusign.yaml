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
  - { ecosystem: rubygems, name: docusign_esign }
  - { ecosystem: maven, name: "com.docusign:docusign-esign-java" }
  - { ecosystem: packagist, name: docusign/esign-client, module: DocuSign }
  - { ecosystem: nuget, name: DocuSign.eSign.dll, module: DocuSign.eSign }
hosts: ["*.docusign.net"]
