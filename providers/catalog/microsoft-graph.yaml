name: Microsoft Graph
sources:
  - kind: openapi
    location: github:microsoftgraph/msgraph-metadata/openapi/v1.0/openapi.yaml
  - kind: notes
    location: https://developer.microsoft.com/en-us/graph/changelog/rss
packages:
  - { ecosystem: npm, name: "@microsoft/microsoft-graph-client" }
  - { ecosystem: pypi, name: msgraph-sdk, module: msgraph }
