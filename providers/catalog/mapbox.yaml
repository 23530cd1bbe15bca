name: Mapbox
sources:
  - kind: notes
    location: https://docs.mapbox.com/api/changelog/
packages:
  - { ecosystem: npm, name: "@mapbox/mapbox-sdk" }
relatedPackages:
  npm: [mapbox-gl]
hosts: [api.mapbox.com]
