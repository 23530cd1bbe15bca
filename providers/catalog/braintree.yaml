name: Braintree
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/braintree/braintree_node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: braintree } }
packages:
  - { ecosystem: npm, name: braintree }
  - { ecosystem: pypi, name: braintree }
hosts: [api.braintreegateway.com]
