name: Replicate
sources:
  - kind: openapi
    location: https://api.replicate.com/openapi.json
  - kind: notes
    location: https://replicate.com/changelog/rss
packages:
  - { ecosystem: npm, name: replicate }
  - { ecosystem: pypi, name: replicate }
  - { ecosystem: go, name: github.com/replicate/replicate-go }
relatedPackages:
  npm: ["@ai-sdk/replicate"]
hosts: [api.replicate.com]
