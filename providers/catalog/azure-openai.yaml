name: Azure OpenAI
sources:
  - kind: notes
    location: https://learn.microsoft.com/en-us/azure/ai-foundry/openai/concepts/model-retirements
packages:
  - { ecosystem: npm, name: "@azure/openai" }
hosts: ["*.openai.azure.com"]
apiVersion:
  form: "####-##-##"
  options: [apiVersion, api_version]
