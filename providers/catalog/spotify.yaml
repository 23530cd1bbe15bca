name: Spotify
sources:
  - kind: openapi
    location: https://developer.spotify.com/reference/web-api/open-api-schema.yaml
packages:
  - { ecosystem: npm, name: "@spotify/web-api-ts-sdk" }
  - { ecosystem: pypi, name: spotipy }
  - { ecosystem: npm, name: spotify-web-api-node, secondary: true }
  - { ecosystem: go, name: github.com/zmb3/spotify }
  - { ecosystem: rubygems, name: rspotify }
  - { ecosystem: maven, name: "se.michaelthelin.spotify:spotify-web-api-java" }
  - { ecosystem: packagist, name: jwilsson/spotify-web-api-php, module: SpotifyWebAPI }
  - { ecosystem: nuget, name: SpotifyAPI.Web }
  - { ecosystem: cargo, name: rspotify }
hosts: [api.spotify.com, accounts.spotify.com]
settingPrefixes: [SPOTIFY, SPOTIPY]
