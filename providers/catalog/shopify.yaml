name: Shopify
sources:
  - kind: notes
    location: https://shopify.dev/changelog/feed.xml
  - kind: notes
    location: https://raw.githubusercontent.com/Shopify/shopify-app-js/HEAD/packages/apps/shopify-api/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@shopify/shopify-api" } }
  - kind: notes
    location: https://shopify.dev/docs/api/usage/versioning
packages:
  - { ecosystem: npm, name: "@shopify/shopify-api" }
  - { ecosystem: pypi, name: ShopifyAPI, module: shopify }
  - { ecosystem: npm, name: shopify-api-node, secondary: true }
  - { ecosystem: go, name: github.com/bold-commerce/go-shopify }
  - { ecosystem: rubygems, name: shopify_api }
  - { ecosystem: packagist, name: shopify/shopify-api, module: Shopify }
  - { ecosystem: nuget, name: ShopifySharp }
relatedPackages:
  npm:
    - "@shopify/shopify-app-*"
    - "@shopify/admin-api-client"
    - "@shopify/storefront-api-client"
    - "@shopify/hydrogen*"
    - "@shopify/app-bridge*"
    - shopify-buy
  rubygems: [shopify_app]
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
