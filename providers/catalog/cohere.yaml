name: Cohere
sources:
  - kind: openapi
    location: github:cohere-ai/cohere-developer-experience/cohere-openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.cohere.com/changelog
  - kind: notes
    location: https://docs.cohere.com/docs/deprecations.md
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Cohere }
packages:
  - { ecosystem: npm, name: cohere-ai }
  - { ecosystem: pypi, name: cohere }
  - { ecosystem: go, name: github.com/cohere-ai/cohere-go }
  - { ecosystem: rubygems, name: cohere-ruby, module: cohere }
  - { ecosystem: maven, name: "com.cohere:cohere-java" }
relatedPackages:
  npm: ["@ai-sdk/cohere", "@langchain/cohere"]
  pypi:
    - langchain-cohere
    - llama-index-llms-cohere
    - llama-index-embeddings-cohere
    - llama-index-postprocessor-cohere-rerank
hosts: [api.cohere.com, api.cohere.ai]
settingPrefixes: [COHERE, CO]
