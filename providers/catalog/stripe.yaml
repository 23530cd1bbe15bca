name: Stripe
note: The document's history begins on 2026-01-26. The SDKs' releases go further back.
sources:
  - kind: openapi
    location: github:stripe/openapi/latest/openapi.spec3.json
    options: { branch: master, examples: openapi/fixtures3.json }
  - kind: notes
    location: https://docs.stripe.com/changelog
  - kind: notes
    location: https://raw.githubusercontent.com/stripe/stripe-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: stripe } }
  - kind: notes
    location: https://raw.githubusercontent.com/stripe/stripe-python/HEAD/CHANGELOG.md
    options: { package: { ecosystem: pypi, name: stripe } }
packages:
  - ecosystem: npm
    name: stripe
    apiVersions:
      12.0.0: "2022-11-15"
      13.0.0: "2023-08-16"
      14.0.0: "2023-10-16"
      15.0.0: "2024-04-10"
      16.0.0: "2024-06-20"
      17.0.0: "2024-09-30.acacia"
      18.0.0: "2025-03-31.basil"
      19.0.0: "2025-09-30.clover"
      20.0.0: "2025-11-17.clover"
      21.0.0: "2026-03-25.dahlia"
  - ecosystem: pypi
    name: stripe
    apiVersions:
      6.0.0: "2023-08-16"
      7.0.0: "2023-10-16"
      9.0.0: "2024-04-10"
      10.0.0: "2024-06-20"
      11.0.0: "2024-09-30.acacia"
      12.0.0: "2025-03-31.basil"
      13.0.0: "2025-09-30.clover"
      14.0.0: "2025-11-17.clover"
      15.0.0: "2026-03-25.dahlia"
  - { ecosystem: go, name: github.com/stripe/stripe-go }
  - { ecosystem: rubygems, name: stripe }
  - { ecosystem: maven, name: "com.stripe:stripe-java" }
  - { ecosystem: packagist, name: stripe/stripe-php, module: Stripe }
  - { ecosystem: nuget, name: Stripe.net, module: Stripe }
  - { ecosystem: cargo, name: async-stripe, module: stripe }
relatedPackages:
  npm: ["@stripe/*", "@better-auth/stripe"]
  pypi: [dj-stripe]
  packagist: [laravel/cashier]
  maven: ["com.stripe:stripe-android"]
hosts: [api.stripe.com, files.stripe.com, connect.stripe.com, meter-events.stripe.com]
apiVersion:
  form: "####-##-##"
  header: Stripe-Version
  options: [apiVersion, stripe_version]
  attributes: [api_version]
  browserPackages: ["@stripe/stripe-js", "@stripe/react-stripe-js", "@stripe/stripe-react-native"]
webhooks:
  signature:
    algorithm: sha256
    signs: "{timestamp}.{body}"
    encoding: hex
    secret: { prefix: whsec_, encoding: text }
  headers:
    Stripe-Signature: t={timestamp},v1={signature}
  type: { path: type }
  object: data.object
  envelope:
    id: evt_{id}
    object: event
    api_version: "{apiVersion}"
    created: "{timestamp}"
    livemode: false
    pending_webhooks: 1
    request: { id: null, idempotency_key: null }
  parsers:
    npm: [webhooks.constructEvent, webhooks.constructEventAsync, parseEventNotification, parseEventNotificationAsync]
    pypi: [Webhook.construct_event, Event.construct_from, construct_event, parse_event_notification]
  versionedAtProvider: true
error:
  error: { type: invalid_request_error, message: "{message}" }
responses:
  list: { items: data, more: has_more }
