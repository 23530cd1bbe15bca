name: OpenAI
sources:
  - kind: openapi
    location: github:openai/openai-openapi/openapi.yaml
    options: { branch: main }
  - kind: notes
    location: https://developers.openai.com/api/docs/changelog
  - kind: notes
    location: https://developers.openai.com/api/docs/deprecations
  - kind: notes
    location: https://raw.githubusercontent.com/openai/openai-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: openai } }
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: OpenAI }
  - kind: retirements
    location: https://raw.githubusercontent.com/thossullivan/model-eol/main/feeds/openai.json
packages:
  - { ecosystem: npm, name: openai }
  - { ecosystem: pypi, name: openai }
  - { ecosystem: go, name: github.com/openai/openai-go }
  - { ecosystem: go, name: github.com/sashabaranov/go-openai }
  - { ecosystem: rubygems, name: openai }
  - { ecosystem: rubygems, name: ruby-openai, module: openai }
  - { ecosystem: maven, name: "com.openai:openai-java" }
  - { ecosystem: maven, name: "com.theokanning.openai-gpt3-java:service", module: com.theokanning.openai }
  - { ecosystem: maven, name: "com.aallam.openai:openai-client" }
  - { ecosystem: packagist, name: openai-php/client, module: OpenAI }
  - { ecosystem: packagist, name: orhanerday/open-ai, module: Orhanerday\OpenAi }
  - { ecosystem: nuget, name: OpenAI }
  - { ecosystem: nuget, name: Betalgo.Ranul.OpenAI }
  - { ecosystem: cargo, name: async-openai }
  - { ecosystem: cargo, name: openai-api-rs }
relatedPackages:
  npm: ["@ai-sdk/openai", "@langchain/openai", "@llamaindex/openai", "@openai/agents*", openai-edge]
  pypi: [langchain-openai, llama-index-llms-openai, llama-index-embeddings-openai, openai-agents]
  maven:
    - dev.langchain4j:langchain4j-open-ai*
    - org.springframework.ai:spring-ai-openai*
    - org.springframework.ai:spring-ai-starter-model-openai
  packagist: [openai-php/laravel]
  nuget: [Microsoft.Extensions.AI.OpenAI, Microsoft.SemanticKernel.Connectors.OpenAI]
hosts: [api.openai.com]
settingPrefixes: [OPENAI, OPEN_AI]
apis:
  Assistants API: [/v1/assistants, /v1/threads, "OpenAI-Beta: assistants=v2"]
  Videos API: [/v1/videos]
webhooks:
  signature:
    algorithm: sha256
    signs: "{id}.{timestamp}.{body}"
    encoding: base64
    secret: { prefix: whsec_, encoding: base64 }
  headers:
    webhook-id: "{id}"
    webhook-timestamp: "{timestamp}"
    webhook-signature: v1,{signature}
  type: { path: type }
  object: data
  envelope: { id: "evt_{id}", object: event, created_at: "{timestamp}" }
  parsers:
    npm: [webhooks.unwrap]
    pypi: [webhooks.unwrap]
error:
  error: { type: invalid_request_error, message: "{message}", param: null, code: null }
responses:
  list: { items: data, more: has_more }
  streamEnd: "[DONE]"
