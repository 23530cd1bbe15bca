name: Mistral AI
sources:
  - kind: openapi
    location: github:mistralai/platform-docs-public/openapi-public-doc.yaml
  - kind: notes
    location: https://docs.mistral.ai/resources/changelogs
  - kind: notes
    location: https://docs.mistral.ai/models
packages:
  - { ecosystem: npm, name: "@mistralai/mistralai" }
  - { ecosystem: pypi, name: mistralai }
relatedPackages:
  npm: ["@ai-sdk/mistral", "@langchain/mistralai"]
  pypi: [langchain-mistralai, llama-index-llms-mistralai]
  maven: ["dev.langchain4j:langchain4j-mistral-ai*"]
hosts: [api.mistral.ai, codestral.mistral.ai]
responses:
  streamEnd: "[DONE]"
