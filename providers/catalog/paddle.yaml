name: Paddle
sources:
  - kind: openapi
    location: github:PaddleHQ/paddle-openapi/v1/openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://developer.paddle.com/changelog
  - kind: notes
    location: https://raw.githubusercontent.com/PaddleHQ/paddle-node-sdk/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@paddle/paddle-node-sdk" } }
packages:
  - { ecosystem: npm, name: "@paddle/paddle-node-sdk" }
  - { ecosystem: pypi, name: paddle-python-sdk, module: paddle_billing }
  - { ecosystem: go, name: github.com/PaddleHQ/paddle-go-sdk }
  - { ecosystem: rubygems, name: paddle }
  - { ecosystem: packagist, name: paddlehq/paddle-php-sdk, module: Paddle }
relatedPackages:
  npm: ["@paddle/paddle-js"]
  packagist: [laravel/cashier-paddle]
hosts: [api.paddle.com, sandbox-api.paddle.com, vendors.paddle.com]
webhooks:
  signature:
    algorithm: sha256
    signs: "{timestamp}:{body}"
    encoding: hex
    secret: { prefix: pdl_ntfset_, encoding: text }
  headers:
    Paddle-Signature: ts={timestamp};h1={signature}
  type: { path: event_type }
  object: data
  envelope: { event_id: "evt_{id}", notification_id: "ntf_{id}", occurred_at: "{time}" }
  parsers:
    npm: [webhooks.unmarshal]
    pypi: [NotificationEvent.from_request, NotificationEvent.from_dict]
error:
  error: { type: request_error, code: bad_request, detail: "{message}" }
responses:
  envelope: { data: "{body}", meta: { pagination: { has_more: false } } }
