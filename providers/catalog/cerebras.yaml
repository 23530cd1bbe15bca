name: Cerebras
sources:
  - kind: notes
    location: https://inference-docs.cerebras.ai/support/deprecation.md
packages:
  - { ecosystem: npm, name: "@cerebras/cerebras_cloud_sdk" }
  - { ecosystem: pypi, name: cerebras-cloud-sdk, module: cerebras.cloud.sdk }
relatedPackages:
  npm: ["@ai-sdk/cerebras", "@langchain/cerebras"]
hosts: [api.cerebras.ai]
