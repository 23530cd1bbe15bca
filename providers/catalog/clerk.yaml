name: Clerk
sources:
  - kind: openapi
    location: github:clerk/openapi-specs/bapi/20*.yml
    options: { branch: main }
  - kind: notes
    location: https://clerk.com/changelog
  - kind: openapi
    location: github:clerk/openapi-specs/webhooks/20*.yml
    options: { branch: main }
packages:
  - { ecosystem: npm, name: "@clerk/backend" }
  - { ecosystem: pypi, name: clerk-backend-api }
  - { ecosystem: go, name: github.com/clerk/clerk-sdk-go }
  - { ecosystem: rubygems, name: clerk-sdk-ruby, module: clerk }
  - { ecosystem: maven, name: "com.clerk:backend-api" }
  - { ecosystem: packagist, name: clerkinc/backend-php, module: Clerk }
  - { ecosystem: nuget, name: Clerk.BackendAPI }
relatedPackages:
  npm: ["@clerk/*"]
hosts: [api.clerk.com, api.clerk.dev, "*.clerk.accounts.dev"]
apiVersion:
  form: "####-##-##"
  header: Clerk-API-Version
webhooks:
  signature:
    algorithm: sha256
    signs: "{id}.{timestamp}.{body}"
    encoding: base64
    secret: { prefix: whsec_, encoding: base64 }
  headers:
    svix-id: "{id}"
    svix-timestamp: "{timestamp}"
    svix-signature: v1,{signature}
  type: { path: type }
  object: data
  envelope: { object: event }
  parsers:
    npm: [verifyWebhook]
error:
  errors: [{ code: form_param_unknown, message: "{message}", long_message: "{message}" }]
