name: PayPal
note: One document per product; Orders and Subscriptions are listed.
sources:
  - kind: openapi
    location: github:paypal/paypal-rest-api-specifications/openapi/checkout_orders_v2.json
    options: { branch: main }
  - kind: openapi
    location: github:paypal/paypal-rest-api-specifications/openapi/billing_subscriptions_v1.json
    options: { branch: main }
  - kind: notes
    location: https://developer.paypal.com/api/rest/deprecated-resources/
packages:
  - { ecosystem: npm, name: "@paypal/paypal-server-sdk" }
  - { ecosystem: pypi, name: paypal-server-sdk, module: paypalserversdk }
  - { ecosystem: npm, name: "@paypal/checkout-server-sdk", secondary: true }
  - { ecosystem: npm, name: paypal-rest-sdk, secondary: true }
  - { ecosystem: pypi, name: paypalrestsdk, secondary: true }
  - { ecosystem: go, name: github.com/plutov/paypal }
  - { ecosystem: rubygems, name: paypal-server-sdk, module: paypal_server_sdk }
  - { ecosystem: maven, name: "com.paypal.sdk:paypal-server-sdk" }
  - { ecosystem: packagist, name: paypal/paypal-server-sdk, module: PaypalServerSdkLib }
  - { ecosystem: nuget, name: PayPalServerSDK, module: PaypalServerSdk }
relatedPackages:
  npm: ["@paypal/paypal-js", "@paypal/react-paypal-js"]
  packagist: [srmklive/paypal]
hosts: [api-m.paypal.com, api-m.sandbox.paypal.com, api.paypal.com, api.sandbox.paypal.com]
