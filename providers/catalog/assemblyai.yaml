name: AssemblyAI
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/AssemblyAI/assemblyai-node-sdk/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: assemblyai } }
packages:
  - { ecosystem: npm, name: assemblyai }
  - { ecosystem: pypi, name: assemblyai }
relatedPackages:
  npm: ["@ai-sdk/assemblyai"]
hosts: [api.assemblyai.com, streaming.assemblyai.com]
