name: Hugging Face
packages:
  - { ecosystem: npm, name: "@huggingface/inference" }
  - { ecosystem: npm, name: "@huggingface/hub", secondary: true }
  - { ecosystem: pypi, name: huggingface-hub }
relatedPackages:
  npm: ["@ai-sdk/huggingface"]
  pypi: [langchain-huggingface]
hosts: [api-inference.huggingface.co, router.huggingface.co]
settingPrefixes: [HUGGING_FACE, HUGGINGFACE, HUGGINGFACEHUB, HF]
