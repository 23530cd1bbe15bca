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
  - { ecosystem: go, name: github.com/adyen/adyen-go-api-library }
  - { ecosystem: rubygems, name: adyen-ruby-api-library }
  - { ecosystem: maven, name: "com.adyen:adyen-java-api-library" }
  - { ecosystem: packagist, name: adyen/php-api-library, module: Adyen }
  - { ecosystem: nuget, name: Adyen }
relatedPackages:
  npm: ["@adyen/*"]
hosts: [checkout-test.adyen.com, "*.adyenpayments.com"]
apiVersion: { form: "##", pathPrefix: /v }
