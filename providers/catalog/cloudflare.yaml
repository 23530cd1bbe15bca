name: Cloudflare
sources:
  - kind: openapi
    location: github:cloudflare/api-schemas/openapi.json
  - kind: notes
    location: https://developers.cloudflare.com/changelog/rss/index.xml
packages:
  - { ecosystem: npm, name: cloudflare }
  - { ecosystem: pypi, name: cloudflare }
