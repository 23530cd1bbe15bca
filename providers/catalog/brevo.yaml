name: Brevo
sources:
  - kind: notes
    location: https://developers.brevo.com/changelog
packages:
  - { ecosystem: npm, name: "@getbrevo/brevo" }
  - { ecosystem: npm, name: sib-api-v3-sdk, secondary: true }
  - { ecosystem: pypi, name: brevo-python }
  - { ecosystem: pypi, name: sib-api-v3-sdk, secondary: true }
  - { ecosystem: packagist, name: getbrevo/brevo-php, module: Brevo }
hosts: [api.brevo.com, api.sendinblue.com]
settingPrefixes: [BREVO, SENDINBLUE]
