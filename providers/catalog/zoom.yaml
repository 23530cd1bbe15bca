name: Zoom
sources:
  - kind: notes
    location: https://developers.zoom.us/changelog/rss.xml
relatedPackages:
  npm: ["@zoom/*"]
  pypi: [zoomus]
  rubygems: [zoom_rb]
hosts: [api.zoom.us]
