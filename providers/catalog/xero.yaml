name: Xero
note: One document per product; only Accounting is listed.
sources:
  - kind: openapi
    location: github:XeroAPI/Xero-OpenAPI/xero_accounting.yaml
    options: { branch: master }
  - kind: notes
    location: https://developer.xero.com/changelog
packages:
  - { ecosystem: npm, name: xero-node }
  - { ecosystem: pypi, name: xero-python }
hosts: [api.xero.com]
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}"
    encoding: base64
    secret: { encoding: text }
  headers:
    X-Xero-Signature: "{signature}"
