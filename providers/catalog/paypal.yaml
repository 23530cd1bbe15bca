name: PayPal
note: One document per product; Orders and Subscriptions are listed.
sources:
  - kind: openapi
    location: github:paypal/paypal-rest-api-specifications/openapi/checkout_orders_v2.json
    options: { branch: main }
  - kind: openapi
    location: github:paypal/paypal-rest-api-specifications/openapi/billing_subscriptions_v1.json
    options: { branch: main }
packages:
  - { ecosystem: npm, name: "@paypal/paypal-server-sdk" }
  - { ecosystem: pypi, name: paypal-server-sdk, module: paypalserversdk }
hosts: [api-m.paypal.com]
