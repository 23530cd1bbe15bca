name: OpenAI
sources:
  - kind: openapi
    location: github:openai/openai-openapi/openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://developers.openai.com/api/docs/changelog
  - kind: notes
    location: https://developers.openai.com/api/docs/deprecations
  - kind: notes
    location: https://raw.githubusercontent.com/openai/openai-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: openai } }
packages:
  - { ecosystem: npm, name: openai }
  - { ecosystem: pypi, name: openai }
hosts: [api.openai.com]
webhooks:
  signature:
    algorithm: sha256
    signs: "{id}.{timestamp}.{body}"
    encoding: base64
    secret: { prefix: whsec_, encoding: base64 }
  headers:
    webhook-id: "{id}"
    webhook-timestamp: "{timestamp}"
    webhook-signature: v1,{signature}
  type: { path: type }
  object: data
  envelope: { id: "evt_{id}", object: event, created_at: "{timestamp}" }
  parsers:
    npm: [webhooks.unwrap]
    pypi: [webhooks.unwrap]
error:
  error: { type: invalid_request_error, message: "{message}", param: null, code: null }
responses:
  list: { items: data, more: has_more }
  streamEnd: "[DONE]"
