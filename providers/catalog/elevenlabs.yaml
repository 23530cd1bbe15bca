name: ElevenLabs
sources:
  - kind: openapi
    location: https://api.elevenlabs.io/openapi.json
  - kind: notes
    location: https://elevenlabs.io/docs/changelog.rss
  - kind: notes
    location: https://elevenlabs.io/docs/overview/models
packages:
  - { ecosystem: npm, name: "@elevenlabs/elevenlabs-js" }
  - { ecosystem: pypi, name: elevenlabs }
  - { ecosystem: npm, name: elevenlabs, secondary: true }
relatedPackages:
  npm: ["@elevenlabs/*", "@ai-sdk/elevenlabs"]
hosts: [api.elevenlabs.io]
settingPrefixes: [ELEVENLABS, ELEVEN_LABS, ELEVEN]
webhooks:
  signature:
    algorithm: sha256
    signs: "{timestamp}.{body}"
    encoding: hex
    secret: { encoding: text }
  headers:
    ElevenLabs-Signature: t={timestamp},v0={signature}
  type: { path: type }
  object: data
  envelope: { event_timestamp: "{timestamp}" }
  parsers:
    npm: [webhooks.constructEvent]
    pypi: [webhooks.construct_event]
