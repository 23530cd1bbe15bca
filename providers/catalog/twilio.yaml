name: Twilio
note: One document per product; the three listed are a selection.
sources:
  - kind: openapi
    location: github:twilio/twilio-oai/spec/json/twilio_api_v2010.json
    options: { branch: main }
  - kind: openapi
    location: github:twilio/twilio-oai/spec/json/twilio_verify_v2.json
    options: { branch: main }
  - kind: openapi
    location: github:twilio/twilio-oai/spec/json/twilio_messaging_v1.json
    options: { branch: main }
  - kind: notes
    location: https://www.twilio.com/en-us/changelog.feed.xml
  - kind: notes
    location: https://raw.githubusercontent.com/twilio/twilio-oai/HEAD/CHANGES.md
  - kind: notes
    location: https://raw.githubusercontent.com/twilio/twilio-node/HEAD/CHANGES.md
    options: { package: { ecosystem: npm, name: twilio } }
packages:
  - { ecosystem: npm, name: twilio }
  - { ecosystem: pypi, name: twilio }
  - { ecosystem: go, name: github.com/twilio/twilio-go }
  - { ecosystem: rubygems, name: twilio-ruby }
  - { ecosystem: maven, name: "com.twilio.sdk:twilio", module: com.twilio }
  - { ecosystem: packagist, name: twilio/sdk, module: Twilio }
  - { ecosystem: nuget, name: Twilio }
relatedPackages:
  npm: ["@twilio/voice-sdk", "@twilio/conversations", twilio-video]
hosts:
  - api.twilio.com
  - verify.twilio.com
  - messaging.twilio.com
  - lookups.twilio.com
  - conversations.twilio.com
  - video.twilio.com
  - content.twilio.com
webhooks:
  body: form
  signature:
    algorithm: sha1
    signs: "{url}{fields}"
    encoding: base64
    secret: { encoding: text }
  headers:
    X-Twilio-Signature: "{signature}"
error: { code: 20001, message: "{message}", more_info: "https://www.twilio.com/docs/errors/20001", status: "{status}" }
settings: { account_sid: AC00000000000000000000000000000000 }
