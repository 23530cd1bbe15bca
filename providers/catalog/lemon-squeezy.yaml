name: Lemon Squeezy
sources:
  - kind: notes
    location: https://docs.lemonsqueezy.com/api/getting-started/changelog
packages:
  - { ecosystem: npm, name: "@lemonsqueezy/lemonsqueezy.js" }
relatedPackages:
  packagist: [lemonsqueezy/laravel]
hosts: [api.lemonsqueezy.com]
settingPrefixes: [LEMON_SQUEEZY, LEMONSQUEEZY]
