name: Algolia
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/algolia/algoliasearch-client-javascript/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: algoliasearch } }
packages:
  - { ecosystem: npm, name: algoliasearch }
  - { ecosystem: pypi, name: algoliasearch }
  - { ecosystem: go, name: github.com/algolia/algoliasearch-client-go }
  - { ecosystem: rubygems, name: algolia }
  - { ecosystem: maven, name: "com.algolia:algoliasearch" }
  - { ecosystem: packagist, name: algolia/algoliasearch-client-php, module: Algolia }
  - { ecosystem: nuget, name: Algolia.Search }
relatedPackages:
  npm: ["@algolia/client-*", "@docsearch/react", instantsearch.js, react-instantsearch]
  rubygems: [algoliasearch-rails]
hosts: ["*.algolia.net", "*.algolianet.com", insights.algolia.io]
