name: Mailchimp
sources:
  - kind: openapi
    location: github:mailchimp/mailchimp-client-lib-codegen/spec/marketing.json
    options: { branch: main }
  - kind: notes
    location: https://mailchimp.com/developer/release-notes
packages:
  - { ecosystem: npm, name: "@mailchimp/mailchimp_marketing" }
  - { ecosystem: pypi, name: mailchimp-marketing }
