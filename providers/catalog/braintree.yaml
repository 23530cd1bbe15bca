name: Braintree
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/braintree/braintree_node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: braintree } }
packages:
  - { ecosystem: npm, name: braintree }
  - { ecosystem: pypi, name: braintree }
  - { ecosystem: rubygems, name: braintree }
  - { ecosystem: maven, name: "com.braintreepayments.gateway:braintree-java", module: com.braintreegateway }
  - { ecosystem: packagist, name: braintree/braintree_php, module: Braintree }
  - { ecosystem: nuget, name: Braintree }
relatedPackages:
  npm: [braintree-web, braintree-web-drop-in]
hosts: [api.braintreegateway.com, payments.braintree-api.com, api.sandbox.braintreegateway.com]
