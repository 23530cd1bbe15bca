name: Datadog
sources:
  - kind: openapi
    location: github:DataDog/datadog-api-client-typescript/.generator/schemas/v1/openapi.yaml
    options: { branch: master }
  - kind: openapi
    location: github:DataDog/datadog-api-client-typescript/.generator/schemas/v2/openapi.yaml
    options: { branch: master }
  - kind: notes
    location: https://raw.githubusercontent.com/DataDog/datadog-api-client-typescript/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@datadog/datadog-api-client" } }
packages:
  - { ecosystem: npm, name: "@datadog/datadog-api-client" }
  - { ecosystem: pypi, name: datadog-api-client }
hosts: [api.datadoghq.com]
