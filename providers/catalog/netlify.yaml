name: Netlify
sources:
  - kind: openapi
    location: github:netlify/open-api/swagger.yml
    options: { branch: master }
packages:
  - { ecosystem: npm, name: "@netlify/api" }
hosts: [api.netlify.com]
