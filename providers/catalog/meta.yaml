name: Meta Graph API
sources:
  - kind: notes
    location: https://developers.facebook.com/docs/graph-api/changelog/versions
packages:
  - { ecosystem: npm, name: facebook-nodejs-business-sdk }
  - { ecosystem: pypi, name: facebook-business }
hosts: [graph.facebook.com, graph.instagram.com, graph-video.facebook.com]
settingPrefixes: [FACEBOOK, FB, INSTAGRAM, WHATSAPP]
apiVersion:
  form: "v##.#"
  pathPrefix: /
