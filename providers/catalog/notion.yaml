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
hosts: [api.notion.com]
apiVersion:
  form: "####-##-##"
  header: Notion-Version
  options: [notionVersion, notion_version]
error: { object: error, status: "{status}", code: validation_error, message: "{message}" }
responses:
  list: { items: results, more: has_more }
