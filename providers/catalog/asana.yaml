name: Asana
sources:
  - kind: openapi
    location: github:Asana/openapi/defs/asana_oas.yaml
    options: { branch: master }
  - kind: notes
    location: https://developers.asana.com/docs/change-log
packages:
  - { ecosystem: npm, name: asana }
  - { ecosystem: pypi, name: asana }
  - { ecosystem: rubygems, name: asana }
  - { ecosystem: maven, name: "com.asana:asana" }
  - { ecosystem: packagist, name: asana/asana, module: Asana }
hosts: [app.asana.com]
basePath: /api
error:
  errors: [{ message: "{message}" }]
