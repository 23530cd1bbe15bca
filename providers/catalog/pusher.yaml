name: Pusher
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/pusher/pusher-http-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: pusher } }
packages:
  - { ecosystem: npm, name: pusher }
  - { ecosystem: pypi, name: pusher }
  - { ecosystem: rubygems, name: pusher }
  - { ecosystem: packagist, name: pusher/pusher-php-server, module: Pusher }
relatedPackages:
  npm: [pusher-js]
hosts: ["*.pusher.com"]
basePath: /apps
