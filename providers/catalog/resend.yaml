name: Resend
sources:
  - kind: openapi
    location: github:resend/resend-openapi/resend.yaml
    options: { branch: main }
  - kind: notes
    location: https://resend.com/changelog
packages:
  - { ecosystem: npm, name: resend }
  - { ecosystem: pypi, name: resend }
  - { ecosystem: go, name: github.com/resend/resend-go }
  - { ecosystem: rubygems, name: resend }
  - { ecosystem: maven, name: "com.resend:resend-java" }
  - { ecosystem: packagist, name: resend/resend-php, module: Resend }
  - { ecosystem: nuget, name: Resend }
  - { ecosystem: cargo, name: resend-rs }
relatedPackages:
  packagist: [resend/resend-laravel]
hosts: [api.resend.com]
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
  envelope: { created_at: "{time}" }
  parsers:
    npm: [webhooks.verify]
    pypi: [Webhooks.verify]
error: { statusCode: "{status}", name: validation_error, message: "{message}" }
