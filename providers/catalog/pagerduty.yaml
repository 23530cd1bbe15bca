name: PagerDuty
sources:
  - kind: openapi
    location: github:PagerDuty/api-schema/reference/REST/openapiv3.json
    options: { branch: main }
packages:
  - { ecosystem: npm, name: "@pagerduty/pdjs" }
  - { ecosystem: pypi, name: pagerduty }
  - { ecosystem: pypi, name: pdpyras, secondary: true }
  - { ecosystem: go, name: github.com/PagerDuty/go-pagerduty }
  - { ecosystem: rubygems, name: pagerduty }
hosts: [api.pagerduty.com, events.pagerduty.com, api.eu.pagerduty.com]
