name: Microsoft Graph
sources:
  - kind: openapi
    location: github:microsoftgraph/msgraph-metadata/openapi/v1.0/openapi.yaml
  - kind: notes
    location: https://developer.microsoft.com/en-us/graph/changelog/rss
packages:
  - { ecosystem: npm, name: "@microsoft/microsoft-graph-client" }
  - { ecosystem: pypi, name: msgraph-sdk, module: msgraph }
  - { ecosystem: go, name: github.com/microsoftgraph/msgraph-sdk-go }
  - { ecosystem: rubygems, name: microsoft_graph }
  - { ecosystem: maven, name: "com.microsoft.graph:microsoft-graph" }
  - { ecosystem: packagist, name: microsoft/microsoft-graph, module: Microsoft\Graph }
  - { ecosystem: nuget, name: Microsoft.Graph }
relatedPackages:
  npm: ["@microsoft/microsoft-graph-types", "@microsoft/msgraph-sdk*"]
  pypi: [msgraph-core, O365]
hosts: [graph.microsoft.com, graph.microsoft.us]
settingPrefixes: [MICROSOFT, MS_GRAPH, MSGRAPH]
