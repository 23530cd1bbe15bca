name: Auth0
sources:
  - kind: openapi
    location: https://auth0.com/docs/api/management/openapi.json
  - kind: notes
    location: https://auth0.com/changelog/rss.xml
  - kind: notes
    location: https://raw.githubusercontent.com/auth0/node-auth0/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: auth0 } }
  - kind: notes
    location: https://auth0.com/docs/troubleshoot/product-lifecycle/deprecations-and-migrations
packages:
  - { ecosystem: npm, name: auth0 }
  - { ecosystem: pypi, name: auth0-python, module: auth0 }
  - { ecosystem: go, name: github.com/auth0/go-auth0 }
  - { ecosystem: rubygems, name: auth0 }
  - { ecosystem: maven, name: "com.auth0:auth0", module: com.auth0.client }
  - { ecosystem: packagist, name: auth0/auth0-php, module: Auth0 }
  - { ecosystem: nuget, name: Auth0.ManagementApi }
  - { ecosystem: nuget, name: Auth0.AuthenticationApi }
relatedPackages:
  npm: ["@auth0/auth0-*", "@auth0/nextjs-auth0", auth0-js, passport-auth0]
  rubygems: [omniauth-auth0]
hosts: ["*.auth0.com"]
basePath: /api
