name: Svix
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/svix/svix-webhooks/HEAD/ChangeLog.md
    options: { package: { ecosystem: npm, name: svix } }
packages:
  - { ecosystem: npm, name: svix }
  - { ecosystem: pypi, name: svix }
  - { ecosystem: go, name: github.com/svix/svix-webhooks }
  - { ecosystem: rubygems, name: svix }
  - { ecosystem: cargo, name: svix }
hosts: [api.svix.com, api.*.svix.com]
