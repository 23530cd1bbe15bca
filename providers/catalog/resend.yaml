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
error: { statusCode: "{status}", name: validation_error, message: "{message}" }
