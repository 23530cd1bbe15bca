name: monday.com
sources:
  - kind: notes
    location: https://developer.monday.com/api-reference/docs/api-versioning
packages:
  - { ecosystem: npm, name: "@mondaydotcomorg/api" }
  - { ecosystem: npm, name: monday-sdk-js, secondary: true }
hosts: [api.monday.com]
apiVersion: { form: "####-##", header: API-Version, options: [apiVersion], arguments: { setApiVersion: 1 } }
