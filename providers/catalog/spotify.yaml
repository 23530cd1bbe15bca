name: Spotify
sources:
  - kind: openapi
    location: https://developer.spotify.com/reference/web-api/open-api-schema.yaml
packages:
  - { ecosystem: npm, name: "@spotify/web-api-ts-sdk" }
  - { ecosystem: pypi, name: spotipy }
hosts: [api.spotify.com]
