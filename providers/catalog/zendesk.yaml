name: Zendesk
sources:
  - kind: openapi
    location: https://developer.zendesk.com/zendesk/oas.yaml
  - kind: notes
    location: https://developer.zendesk.com/api-reference/changelog/changelog/
packages:
  - { ecosystem: npm, name: node-zendesk }
  - { ecosystem: pypi, name: zenpy }
  - { ecosystem: rubygems, name: zendesk_api }
  - { ecosystem: packagist, name: zendesk/zendesk_api_client_php, module: Zendesk }
hosts: ["*.zendesk.com"]
basePath: /api
