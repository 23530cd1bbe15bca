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
  - { ecosystem: go, name: github.com/DataDog/datadog-api-client-go }
  - { ecosystem: rubygems, name: datadog_api_client }
  - { ecosystem: maven, name: "com.datadoghq:datadog-api-client", module: com.datadog.api }
  - { ecosystem: cargo, name: datadog-api-client }
relatedPackages:
  npm: [dd-trace, "@datadog/browser-*"]
  pypi: [datadog, ddtrace]
  rubygems: [datadog, ddtrace, dogapi]
hosts: [api.datadoghq.com, api.datadoghq.eu, api.*.datadoghq.com, api.ddog-gov.com]
settingPrefixes: [DATADOG, DD]
