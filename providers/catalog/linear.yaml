name: Linear
sources:
  - kind: notes
    location: https://linear.app/rss/changelog.xml
  - kind: notes
    location: https://raw.githubusercontent.com/linear/linear/HEAD/packages/sdk/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@linear/sdk" } }
packages:
  - { ecosystem: npm, name: "@linear/sdk" }
hosts: [api.linear.app]
