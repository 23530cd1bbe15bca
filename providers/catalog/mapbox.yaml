name: Mapbox
packages:
  - { ecosystem: npm, name: "@mapbox/mapbox-sdk" }
relatedPackages:
  npm: [mapbox-gl]
hosts: [api.mapbox.com]
