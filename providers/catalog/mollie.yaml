name: Mollie
sources:
  - kind: openapi
    location: github:mollie/openapi/specs.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.mollie.com/changelog
  - kind: notes
    location: https://raw.githubusercontent.com/mollie/mollie-api-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@mollie/api-client" } }
packages:
  - { ecosystem: npm, name: "@mollie/api-client" }
  - { ecosystem: pypi, name: mollie-api-python, module: mollie }
  - { ecosystem: rubygems, name: mollie-api-ruby }
  - { ecosystem: packagist, name: mollie/mollie-api-php, module: Mollie }
  - { ecosystem: nuget, name: Mollie.Api }
relatedPackages:
  packagist: [mollie/laravel-mollie]
hosts: [api.mollie.com]
