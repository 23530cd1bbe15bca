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
  - { ecosystem: go, name: github.com/okta/okta-sdk-golang }
  - { ecosystem: maven, name: "com.okta.sdk:okta-sdk-api" }
  - { ecosystem: nuget, name: Okta.Sdk }
relatedPackages:
  npm: ["@okta/*"]
hosts: ["*.okta.com", "*.oktapreview.com", "*.okta-emea.com"]
basePath: /api
