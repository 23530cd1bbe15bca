name: ElevenLabs
sources:
  - kind: openapi
    location: https://api.elevenlabs.io/openapi.json
  - kind: notes
    location: https://elevenlabs.io/docs/changelog.rss
packages:
  - { ecosystem: npm, name: "@elevenlabs/elevenlabs-js" }
  - { ecosystem: pypi, name: elevenlabs }
hosts: [api.elevenlabs.io]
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
