name: PagerDuty
sources:
  - kind: openapi
    location: github:PagerDuty/api-schema/reference/REST/openapiv3.json
    options: { branch: main }
packages:
  - { ecosystem: npm, name: "@pagerduty/pdjs" }
  - { ecosystem: pypi, name: pagerduty }
hosts: [api.pagerduty.com]
