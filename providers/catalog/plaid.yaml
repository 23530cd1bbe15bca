name: Plaid
sources:
  - kind: openapi
    location: github:plaid/plaid-openapi/2020-09-14.yml
    options: { branch: master }
  - kind: notes
    location: https://raw.githubusercontent.com/plaid/plaid-openapi/HEAD/CHANGELOG.md
  - kind: notes
    location: https://raw.githubusercontent.com/plaid/plaid-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: plaid } }
packages:
  - { ecosystem: npm, name: plaid }
  - { ecosystem: pypi, name: plaid-python, module: plaid }
  - { ecosystem: go, name: github.com/plaid/plaid-go }
  - { ecosystem: rubygems, name: plaid }
  - { ecosystem: maven, name: "com.plaid:plaid-java" }
  - { ecosystem: nuget, name: Going.Plaid }
relatedPackages:
  npm: [react-plaid-link, react-native-plaid-link-sdk]
hosts: [production.plaid.com, sandbox.plaid.com]
apiVersion:
  form: "####-##-##"
  header: Plaid-Version
  options: [plaidVersion]
webhooks:
  type: { path: webhook_code }
error:
  error_type: INVALID_REQUEST
  error_code: INVALID_FIELD
  error_message: "{message}"
  display_message: null
