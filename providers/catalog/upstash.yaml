name: Upstash
packages:
  - { ecosystem: npm, name: "@upstash/redis" }
  - { ecosystem: npm, name: "@upstash/qstash", secondary: true }
  - { ecosystem: npm, name: "@upstash/vector", secondary: true }
  - { ecosystem: pypi, name: upstash-redis }
  - { ecosystem: pypi, name: qstash, secondary: true }
  - { ecosystem: pypi, name: upstash-vector, secondary: true }
relatedPackages:
  npm: ["@upstash/*"]
hosts: ["*.upstash.io", api.upstash.com]
settingPrefixes: [UPSTASH, QSTASH]
