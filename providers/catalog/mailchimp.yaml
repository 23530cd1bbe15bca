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
  - { ecosystem: rubygems, name: MailchimpMarketing }
  - { ecosystem: rubygems, name: gibbon }
  - { ecosystem: packagist, name: mailchimp/marketing, module: MailchimpMarketing }
  - { ecosystem: packagist, name: drewm/mailchimp-api, module: DrewM\MailChimp }
  - { ecosystem: nuget, name: MailChimp.Net.V3, module: MailChimp.Net }
relatedPackages:
  npm: ["@mailchimp/*", mailchimp, mailchimp-api-v3]
  pypi: [mailchimp3, mailchimp-transactional]
hosts: ["*.api.mailchimp.com", mandrillapp.com]
settingPrefixes: [MAILCHIMP, MANDRILL]
