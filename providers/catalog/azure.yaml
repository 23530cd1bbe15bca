name: Microsoft Azure
note: It has hundreds of SDKs, so all but that of Blob Storage are watched only once a repository has them.
packages:
  - { ecosystem: npm, name: "@azure/storage-blob" }
  - { ecosystem: pypi, name: azure-storage-blob, module: azure.storage.blob }
relatedPackages:
  npm: ["@azure/*", azure-storage]
  pypi: [azure-*]
  go: [github.com/Azure/azure-sdk-for-go*]
  maven: ["com.azure:*"]
  nuget: [Azure.*]
hosts:
  - management.azure.com
  - "*.vault.azure.net"
  - "*.search.windows.net"
  - "*.cognitiveservices.azure.com"
  - "*.api.cognitive.microsoft.com"
