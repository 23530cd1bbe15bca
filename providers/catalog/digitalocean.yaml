name: DigitalOcean
note: The document is watched as it is published, in one file. In its repository it has over a thousand.
sources:
  - kind: openapi
    location: https://api-engineering.nyc3.digitaloceanspaces.com/spec-ci/DigitalOcean-public.v2.yaml
  - kind: notes
    location: https://docs.digitalocean.com/release-notes/index.xml
packages:
  - { ecosystem: pypi, name: pydo }
  - { ecosystem: go, name: github.com/digitalocean/godo }
  - { ecosystem: rubygems, name: droplet_kit }
relatedPackages:
  npm: [do-wrapper]
  pypi: [python-digitalocean]
hosts: [api.digitalocean.com]
