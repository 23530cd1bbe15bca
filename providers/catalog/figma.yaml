name: Figma
sources:
  - kind: openapi
    location: github:figma/rest-api-spec/openapi/openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://developers.figma.com/docs/rest-api/changelog
packages:
  - { ecosystem: npm, name: "@figma/rest-api-spec" }
relatedPackages:
  npm: [figma-api, figma-js]
hosts: [api.figma.com]
