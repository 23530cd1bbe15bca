name: Google Vertex AI
sources:
  - kind: notes
    location: https://docs.cloud.google.com/vertex-ai/generative-ai/docs/learn/model-versions
  - kind: notes
    location: https://docs.cloud.google.com/vertex-ai/generative-ai/docs/deprecations/partner-models
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Google Vertex }
packages:
  - { ecosystem: npm, name: "@google-cloud/vertexai" }
  - { ecosystem: npm, name: "@google-cloud/aiplatform", secondary: true }
  - { ecosystem: pypi, name: google-cloud-aiplatform, module: vertexai, secondary: true }
  - { ecosystem: go, name: cloud.google.com/go/vertexai }
  - { ecosystem: go, name: cloud.google.com/go/aiplatform }
  - { ecosystem: maven, name: "com.google.cloud:google-cloud-vertexai", module: com.google.cloud.vertexai }
  - { ecosystem: nuget, name: Google.Cloud.AIPlatform.V1 }
relatedPackages:
  npm: ["@ai-sdk/google-vertex", "@langchain/google-vertexai*", "@anthropic-ai/vertex-sdk"]
  pypi: [langchain-google-vertexai, llama-index-llms-vertex, vertexai]
hosts: [aiplatform.googleapis.com, "*-aiplatform.googleapis.com"]
settingPrefixes: [VERTEX, GOOGLE_VERTEX]
