name: Chargebee
sources:
  - kind: openapi
    location: github:chargebee/openapi/spec/chargebee_api_v2_pc_v2_spec.json
    options: { branch: main }
  - kind: notes
    location: https://raw.githubusercontent.com/chargebee/chargebee-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: chargebee } }
packages:
  - { ecosystem: npm, name: chargebee }
  - { ecosystem: pypi, name: chargebee }
  - { ecosystem: go, name: github.com/chargebee/chargebee-go }
  - { ecosystem: rubygems, name: chargebee }
  - { ecosystem: maven, name: "com.chargebee:chargebee-java" }
  - { ecosystem: packagist, name: chargebee/chargebee-php, module: Chargebee }
  - { ecosystem: nuget, name: ChargeBee }
relatedPackages:
  npm: ["@chargebee/*", chargebee-typescript]
hosts: ["*.chargebee.com"]
basePath: /api
webhooks:
  type: { path: event_type }
  object: content
  envelope: { id: "ev_{id}", object: event, occurred_at: "{timestamp}" }
