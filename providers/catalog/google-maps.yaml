name: Google Maps Platform
sources:
  - kind: notes
    location: https://developers.google.com/maps/deprecations
packages:
  - { ecosystem: npm, name: "@googlemaps/google-maps-services-js" }
  - { ecosystem: pypi, name: googlemaps }
  - { ecosystem: go, name: googlemaps.github.io/maps }
  - { ecosystem: maven, name: "com.google.maps:google-maps-services" }
relatedPackages:
  npm: ["@googlemaps/*", "@react-google-maps/api", "@vis.gl/react-google-maps"]
hosts: [maps.googleapis.com, places.googleapis.com, routes.googleapis.com]
