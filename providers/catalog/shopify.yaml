name: Shopify
sources:
  - kind: notes
    location: https://shopify.dev/changelog/feed.xml
  - kind: notes
    location: https://raw.githubusercontent.com/Shopify/shopify-app-js/HEAD/packages/apps/shopify-api/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@shopify/shopify-api" } }
packages:
  - { ecosystem: npm, name: "@shopify/shopify-api" }
  - { ecosystem: pypi, name: ShopifyAPI, module: shopify }
hosts: ["*.myshopify.com"]
apiVersion:
  form: "####-##"
  options: [apiVersion, api_version, version]
  arguments: { Session: 2, Session.temp: 2 }
  pathPrefix: /api/
  constants: ApiVersion.{month}{year}
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}"
    encoding: base64
    secret: { encoding: text }
  headers:
    X-Shopify-Hmac-Sha256: "{signature}"
    X-Shopify-Shop-Domain: example.myshopify.com
    X-Shopify-Webhook-Id: "{id}"
    X-Shopify-API-Version: "{apiVersion}"
  type: { header: X-Shopify-Topic }
  versionedAtProvider: true
error: { errors: "{message}" }
