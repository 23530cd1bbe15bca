name: Xero
note: One document per product; only Accounting is listed.
sources:
  - kind: openapi
    location: github:XeroAPI/Xero-OpenAPI/xero_accounting.yaml
    options: { branch: master }
  - kind: notes
    location: https://developer.xero.com/changelog
  - kind: openapi
    location: github:XeroAPI/Xero-OpenAPI/xero-webhooks.yaml
    options: { branch: master }
packages:
  - { ecosystem: npm, name: xero-node }
  - { ecosystem: pypi, name: xero-python }
  - { ecosystem: rubygems, name: xero-ruby }
  - { ecosystem: maven, name: "com.github.xeroapi:xero-java", module: com.xero }
  - { ecosystem: packagist, name: xeroapi/xero-php-oauth2, module: XeroAPI }
  - { ecosystem: nuget, name: Xero.NetStandard.OAuth2 }
hosts: [api.xero.com]
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}"
    encoding: base64
    secret: { encoding: text }
  headers:
    X-Xero-Signature: "{signature}"
