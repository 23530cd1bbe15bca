name: Perplexity
sources:
  - kind: notes
    location: https://docs.perplexity.ai/docs/resources/changelog.md
packages:
  - { ecosystem: npm, name: "@perplexity-ai/perplexity_ai" }
  - { ecosystem: pypi, name: perplexityai, module: perplexity }
relatedPackages:
  npm: ["@ai-sdk/perplexity"]
  pypi: [langchain-perplexity]
hosts: [api.perplexity.ai]
settingPrefixes: [PERPLEXITY, PPLX]
