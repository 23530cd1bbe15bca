name: Square
sources:
  - kind: openapi
    location: github:square/connect-api-specification/api.json
    options: { branch: master }
  - kind: notes
    location: https://developer.squareup.com/docs/changelog/connect
packages:
  - { ecosystem: npm, name: square }
  - { ecosystem: pypi, name: squareup, module: square }
  - { ecosystem: go, name: github.com/square/square-go-sdk }
  - { ecosystem: rubygems, name: square.rb, module: square }
  - { ecosystem: maven, name: "com.squareup:square", module: com.squareup.square }
  - { ecosystem: packagist, name: square/square, module: Square }
  - { ecosystem: nuget, name: Square }
relatedPackages:
  npm: ["@square/web-sdk", react-square-web-payments-sdk]
hosts: [connect.squareup.com, connect.squareupsandbox.com]
apiVersion:
  form: "####-##-##"
  header: Square-Version
  options: [squareVersion, square_version, version]
webhooks:
  signature:
    algorithm: sha256
    signs: "{url}{body}"
    encoding: base64
    secret: { encoding: text }
  headers:
    X-Square-HmacSha256-Signature: "{signature}"
  type: { path: type }
  object: data.object
  envelope: { merchant_id: M0000000000, event_id: "{id}", created_at: "{time}" }
  versionedAtProvider: true
error:
  errors: [{ category: INVALID_REQUEST_ERROR, code: BAD_REQUEST, detail: "{message}" }]
