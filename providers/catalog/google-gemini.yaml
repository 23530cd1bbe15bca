name: Google Gemini
sources:
  - kind: notes
    location: https://ai.google.dev/gemini-api/docs/changelog
  - kind: notes
    location: https://raw.githubusercontent.com/googleapis/js-genai/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@google/genai" } }
  - kind: notes
    location: https://ai.google.dev/gemini-api/docs/deprecations
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Google }
  - kind: retirements
    location: https://raw.githubusercontent.com/thossullivan/model-eol/main/feeds/google.json
packages:
  - { ecosystem: npm, name: "@google/genai" }
  - { ecosystem: pypi, name: google-genai, module: google.genai }
  - { ecosystem: npm, name: "@google/generative-ai", secondary: true }
  - { ecosystem: pypi, name: google-generativeai, module: google.generativeai, secondary: true }
  - { ecosystem: go, name: google.golang.org/genai }
  - { ecosystem: go, name: github.com/google/generative-ai-go }
  - { ecosystem: rubygems, name: gemini-ai }
  - { ecosystem: maven, name: "com.google.genai:google-genai" }
  - { ecosystem: packagist, name: google-gemini-php/client, module: Gemini }
  - { ecosystem: nuget, name: Google.GenAI }
  - { ecosystem: nuget, name: Mscc.GenerativeAI }
relatedPackages:
  npm: ["@ai-sdk/google", "@langchain/google-genai", "@google/adk", "@google-ai/generativelanguage"]
  pypi:
    - langchain-google-genai
    - llama-index-llms-gemini
    - llama-index-llms-google-genai
    - google-adk
    - google-ai-generativelanguage
  maven: ["dev.langchain4j:langchain4j-google-ai-gemini*", "com.google.ai.client.generativeai:generativeai"]
  packagist: [google-gemini-php/laravel]
hosts: [generativelanguage.googleapis.com]
settingPrefixes: [GEMINI, GOOGLE_GEMINI, GOOGLE_GENERATIVE_AI, GOOGLE_GENAI, GOOGLE_AI, GOOGLEAI]
error:
  error: { code: "{status}", message: "{message}", status: INVALID_ARGUMENT }
