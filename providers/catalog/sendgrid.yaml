name: SendGrid
note: One document per product; only Mail Send is listed.
sources:
  - kind: openapi
    location: github:twilio/sendgrid-oai/spec/json/tsg_mail_v3.json
    options: { branch: main }
  - kind: notes
    location: https://raw.githubusercontent.com/sendgrid/sendgrid-nodejs/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@sendgrid/mail" } }
packages:
  - { ecosystem: npm, name: "@sendgrid/mail" }
  - { ecosystem: npm, name: "@sendgrid/client" }
  - { ecosystem: pypi, name: sendgrid }
  - { ecosystem: go, name: github.com/sendgrid/sendgrid-go }
  - { ecosystem: rubygems, name: sendgrid-ruby }
  - { ecosystem: maven, name: "com.sendgrid:sendgrid-java" }
  - { ecosystem: packagist, name: sendgrid/sendgrid, module: SendGrid }
  - { ecosystem: nuget, name: SendGrid }
relatedPackages:
  npm: ["@sendgrid/*", nodemailer-sendgrid]
hosts: [api.sendgrid.com]
error:
  errors: [{ message: "{message}", field: null }]
