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
packages:
  - { ecosystem: npm, name: klaviyo-api }
  - { ecosystem: pypi, name: klaviyo-api }
hosts: [a.klaviyo.com]
apiVersion:
  form: "####-##-##"
  header: revision
