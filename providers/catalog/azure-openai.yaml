name: Azure OpenAI
sources:
  - kind: notes
    location: https://learn.microsoft.com/en-us/azure/foundry/openai/concepts/model-retirement-schedule
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: Azure }
packages:
  - { ecosystem: npm, name: "@azure/openai" }
  - { ecosystem: go, name: github.com/Azure/azure-sdk-for-go/sdk/ai/azopenai }
  - { ecosystem: maven, name: "com.azure:azure-ai-openai", module: com.azure.ai.openai }
  - { ecosystem: nuget, name: Azure.AI.OpenAI }
relatedPackages:
  npm: ["@ai-sdk/azure", "@azure-rest/ai-inference"]
  pypi: [llama-index-llms-azure-openai, llama-index-embeddings-azure-openai, azure-ai-inference]
  maven: ["dev.langchain4j:langchain4j-azure-open-ai*"]
  nuget: [Microsoft.SemanticKernel.Connectors.AzureOpenAI]
hosts: ["*.openai.azure.com", "*.services.ai.azure.com"]
settingPrefixes: [AZURE_OPENAI, AOAI]
apiVersion:
  form: "####-##-##"
  options: [apiVersion, api_version]
