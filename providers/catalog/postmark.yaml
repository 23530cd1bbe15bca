name: Postmark
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/ActiveCampaign/postmark.js/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: postmark } }
packages:
  - { ecosystem: npm, name: postmark }
  - { ecosystem: pypi, name: postmarker }
  - { ecosystem: rubygems, name: postmark }
  - { ecosystem: maven, name: "com.postmarkapp:postmark" }
  - { ecosystem: packagist, name: wildbit/postmark-php, module: Postmark }
  - { ecosystem: nuget, name: Postmark, module: PostmarkDotNet }
relatedPackages:
  rubygems: [postmark-rails]
  packagist: [symfony/postmark-mailer]
hosts: [api.postmarkapp.com]
