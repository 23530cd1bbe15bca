name: Box
sources:
  - kind: openapi
    location: github:box/box-openapi/openapi.json
    options: { branch: main }
  - kind: notes
    location: https://developer.box.com/changelog/
  - kind: notes
    location: https://raw.githubusercontent.com/box/box-node-sdk/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: box-node-sdk } }
packages:
  - { ecosystem: npm, name: box-node-sdk }
  - { ecosystem: pypi, name: boxsdk }
hosts: [api.box.com]
