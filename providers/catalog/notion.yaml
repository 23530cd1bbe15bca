name: Notion
note: The Python SDK is a community client.
sources:
  - kind: openapi
    location: https://developers.notion.com/openapi.json
  - kind: notes
    location: https://developers.notion.com/page/changelog.md
packages:
  - { ecosystem: npm, name: "@notionhq/client" }
  - { ecosystem: pypi, name: notion-client }
  - { ecosystem: go, name: github.com/jomei/notionapi }
  - { ecosystem: rubygems, name: notion-ruby-client }
  - { ecosystem: nuget, name: Notion.Net, module: Notion.Client }
relatedPackages:
  npm: [notion-to-md]
hosts: [api.notion.com]
apiVersion:
  form: "####-##-##"
  header: Notion-Version
  options: [notionVersion, notion_version]
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}"
    encoding: hex
    secret: { prefix: secret_, encoding: text }
  headers:
    X-Notion-Signature: sha256={signature}
  type: { path: type }
  envelope: { id: "{id}", timestamp: "{time}" }
  versionedAtProvider: true
error: { object: error, status: "{status}", code: validation_error, message: "{message}" }
responses:
  list: { items: results, more: has_more }
