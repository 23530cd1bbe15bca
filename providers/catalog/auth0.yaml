name: Auth0
sources:
  - kind: openapi
    location: https://auth0.com/docs/api/management/openapi.json
  - kind: notes
    location: https://auth0.com/changelog/rss.xml
  - kind: notes
    location: https://raw.githubusercontent.com/auth0/node-auth0/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: auth0 } }
packages:
  - { ecosystem: npm, name: auth0 }
  - { ecosystem: pypi, name: auth0-python, module: auth0 }
hosts: ["*.auth0.com"]
basePath: /api
