name: Anthropic
note: Publishes no OpenAPI document at a fixed address.
sources:
  - kind: notes
    location: https://platform.claude.com/docs/en/release-notes/overview.md
  - kind: notes
    location: https://raw.githubusercontent.com/anthropics/anthropic-sdk-typescript/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@anthropic-ai/sdk" } }
  - kind: notes
    location: https://platform.claude.com/docs/en/about-claude/model-deprecations.md
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Anthropic }
  - kind: retirements
    location: https://raw.githubusercontent.com/thossullivan/model-eol/main/feeds/anthropic.json
  - kind: retirements
    location: https://endoflife.date/api/v1/products/anthropic-claude
packages:
  - { ecosystem: npm, name: "@anthropic-ai/sdk" }
  - { ecosystem: pypi, name: anthropic }
  - { ecosystem: go, name: github.com/anthropics/anthropic-sdk-go }
  - { ecosystem: go, name: github.com/liushuangls/go-anthropic }
  - { ecosystem: rubygems, name: anthropic }
  - { ecosystem: rubygems, name: ruby-anthropic, module: anthropic }
  - { ecosystem: maven, name: "com.anthropic:anthropic-java" }
  - { ecosystem: packagist, name: anthropic-ai/sdk, module: Anthropic }
  - { ecosystem: packagist, name: mozex/anthropic-php, module: Anthropic }
  - { ecosystem: nuget, name: Anthropic }
  - { ecosystem: nuget, name: Anthropic.SDK }
relatedPackages:
  npm:
    - "@ai-sdk/anthropic"
    - "@langchain/anthropic"
    - "@llamaindex/anthropic"
    - "@anthropic-ai/claude-agent-sdk"
  pypi: [langchain-anthropic, llama-index-llms-anthropic, claude-agent-sdk]
  maven:
    - dev.langchain4j:langchain4j-anthropic*
    - org.springframework.ai:spring-ai-starter-model-anthropic
hosts: [api.anthropic.com]
settingPrefixes: [ANTHROPIC, CLAUDE]
apiVersion:
  form: "####-##-##"
  header: anthropic-version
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
  type: { path: data.type }
  object: data
  envelope: { id: "whe_{id}", type: event, created_at: "{time}" }
  parsers:
    npm: [beta.webhooks.unwrap]
    pypi: [beta.webhooks.unwrap]
error:
  type: error
  error: { type: invalid_request_error, message: "{message}" }
responses:
  list: { items: data, more: has_more }
