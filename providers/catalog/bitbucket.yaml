name: Bitbucket Cloud
sources:
  - kind: openapi
    location: https://api.bitbucket.org/swagger.json
  - kind: notes
    location: https://developer.atlassian.com/cloud/bitbucket/changelog/
packages:
  - { ecosystem: npm, name: bitbucket }
  - { ecosystem: go, name: github.com/ktrysmt/go-bitbucket }
hosts: [api.bitbucket.org]
