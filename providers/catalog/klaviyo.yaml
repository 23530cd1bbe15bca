name: Klaviyo
sources:
  - kind: openapi
    location: github:klaviyo/openapi/openapi/stable.json
    options: { branch: main }
  - kind: notes
    location: https://developers.klaviyo.com/en/docs/changelog_
  - kind: notes
    location: https://raw.githubusercontent.com/klaviyo/klaviyo-api-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: klaviyo-api } }
  - kind: notes
    location: https://developers.klaviyo.com/en/docs/api_versioning_and_deprecation_policy
packages:
  - { ecosystem: npm, name: klaviyo-api }
  - { ecosystem: pypi, name: klaviyo-api }
  - { ecosystem: rubygems, name: klaviyo-api-sdk }
  - { ecosystem: packagist, name: klaviyo/api, module: KlaviyoAPI }
hosts: [a.klaviyo.com]
apiVersion:
  form: "####-##-##"
  header: revision
