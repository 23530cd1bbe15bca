name: Adyen
note: One document per product; only Checkout is listed.
sources:
  - kind: openapi
    location: github:Adyen/adyen-openapi/json/CheckoutService-v*.json
    options: { branch: main }
  - kind: notes
    location: https://docs.adyen.com/online-payments/release-notes
packages:
  - { ecosystem: npm, name: "@adyen/api-library" }
  - { ecosystem: pypi, name: Adyen, module: Adyen }
hosts: [checkout-test.adyen.com]
