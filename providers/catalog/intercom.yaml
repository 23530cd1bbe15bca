name: Intercom
sources:
  - kind: openapi
    location: github:intercom/Intercom-OpenAPI/descriptions/2.*/api.intercom.io.yaml
    options: { branch: main }
  - kind: notes
    location: https://developers.intercom.com/docs/references/changelog
packages:
  - { ecosystem: npm, name: intercom-client }
  - { ecosystem: pypi, name: python-intercom, module: intercom }
  - { ecosystem: rubygems, name: intercom }
  - { ecosystem: maven, name: "io.intercom:intercom-java" }
  - { ecosystem: packagist, name: intercom/intercom-php, module: Intercom }
relatedPackages:
  npm: ["@intercom/*", react-use-intercom]
  rubygems: [intercom-rails]
hosts: [api.intercom.io, api.eu.intercom.io, api.au.intercom.io]
apiVersion:
  form: "#.#"
  header: Intercom-Version
  options: [version]
webhooks:
  signature:
    algorithm: sha1
    signs: "{body}"
    encoding: hex
    secret: { encoding: text }
  headers:
    X-Hub-Signature: sha1={signature}
  type: { path: topic }
  object: data.item
  envelope: { type: notification_event, id: "notif_{id}", created_at: "{timestamp}" }
  versionedAtProvider: true
