name: Segment
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/segmentio/analytics-next/HEAD/packages/node/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@segment/analytics-node" } }
packages:
  - { ecosystem: npm, name: "@segment/analytics-node" }
  - { ecosystem: npm, name: analytics-node, secondary: true }
  - { ecosystem: pypi, name: segment-analytics-python, module: segment.analytics }
  - { ecosystem: go, name: github.com/segmentio/analytics-go }
  - { ecosystem: rubygems, name: analytics-ruby, module: segment/analytics }
  - { ecosystem: maven, name: "com.segment.analytics.java:analytics", module: com.segment.analytics }
  - { ecosystem: packagist, name: segmentio/analytics-php, module: Segment }
relatedPackages:
  npm: ["@segment/analytics-*"]
hosts: [api.segment.io, api.segmentapis.com]
