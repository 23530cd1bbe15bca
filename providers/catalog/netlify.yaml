name: Netlify
sources:
  - kind: openapi
    location: github:netlify/open-api/swagger.yml
    options: { branch: master }
  - kind: notes
    location: https://www.netlify.com/changelog/feed.xml
packages:
  - { ecosystem: npm, name: "@netlify/api" }
  - { ecosystem: go, name: github.com/netlify/open-api }
relatedPackages:
  npm: ["@netlify/functions", "@netlify/blobs"]
hosts: [api.netlify.com]
