name: Mixpanel
packages:
  - { ecosystem: npm, name: mixpanel }
  - { ecosystem: pypi, name: mixpanel }
  - { ecosystem: rubygems, name: mixpanel-ruby }
  - { ecosystem: packagist, name: mixpanel/mixpanel-php, module: Mixpanel }
relatedPackages:
  npm: [mixpanel-browser, mixpanel-react-native]
hosts: [api.mixpanel.com, api-eu.mixpanel.com, data.mixpanel.com]
