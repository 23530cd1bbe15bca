name: Okta
sources:
  - kind: openapi
    location: github:okta/okta-management-openapi-spec/dist/current/management-minimal.yaml
    options: { branch: master }
  - kind: notes
    location: https://developer.okta.com/docs/release-notes/
packages:
  - { ecosystem: npm, name: "@okta/okta-sdk-nodejs" }
  - { ecosystem: pypi, name: okta }
hosts: ["*.okta.com"]
basePath: /api
