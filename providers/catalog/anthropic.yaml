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
packages:
  - { ecosystem: npm, name: "@anthropic-ai/sdk" }
  - { ecosystem: pypi, name: anthropic }
hosts: [api.anthropic.com]
apiVersion:
  form: "####-##-##"
  header: anthropic-version
error:
  type: error
  error: { type: invalid_request_error, message: "{message}" }
responses:
  list: { items: data, more: has_more }
