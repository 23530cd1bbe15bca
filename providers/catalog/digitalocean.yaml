name: DigitalOcean
sources:
  - kind: openapi
    location: github:digitalocean/openapi/specification/DigitalOcean-public.v2.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.digitalocean.com/release-notes/index.xml
packages:
  - { ecosystem: pypi, name: pydo }
hosts: [api.digitalocean.com]
