name: Voyage AI
packages:
  - { ecosystem: npm, name: voyageai }
  - { ecosystem: pypi, name: voyageai }
relatedPackages:
  pypi: [langchain-voyageai]
hosts: [api.voyageai.com]
settingPrefixes: [VOYAGE, VOYAGEAI]
