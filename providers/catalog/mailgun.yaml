name: Mailgun
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/mailgun/mailgun.js/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: mailgun.js } }
packages:
  - { ecosystem: npm, name: mailgun.js }
  - { ecosystem: npm, name: mailgun-js, secondary: true }
  - { ecosystem: pypi, name: mailgun }
  - { ecosystem: go, name: github.com/mailgun/mailgun-go }
  - { ecosystem: rubygems, name: mailgun-ruby }
  - { ecosystem: maven, name: "com.mailgun:mailgun-java" }
  - { ecosystem: packagist, name: mailgun/mailgun-php, module: Mailgun }
relatedPackages:
  npm: [nodemailer-mailgun-transport]
  packagist: [symfony/mailgun-mailer]
hosts: [api.mailgun.net, api.eu.mailgun.net]
