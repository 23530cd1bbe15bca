name: Contentful
sources:
  - kind: notes
    location: https://www.contentful.com/developers/api-changes/
packages:
  - { ecosystem: npm, name: contentful }
  - { ecosystem: npm, name: contentful-management, secondary: true }
  - { ecosystem: pypi, name: contentful }
  - { ecosystem: rubygems, name: contentful }
  - { ecosystem: packagist, name: contentful/contentful, module: Contentful }
hosts: [api.contentful.com, cdn.contentful.com, preview.contentful.com, graphql.contentful.com]
