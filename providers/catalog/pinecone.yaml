name: Pinecone
sources:
  - kind: openapi
    location: github:pinecone-io/pinecone-api/20*/db_control_*.oas.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.pinecone.io/release-notes/{year}
  - kind: openapi
    location: github:pinecone-io/pinecone-api/20*/db_data_*.oas.yaml
    options: { branch: main }
packages:
  - { ecosystem: npm, name: "@pinecone-database/pinecone" }
  - { ecosystem: pypi, name: pinecone }
  - { ecosystem: pypi, name: pinecone-client, module: pinecone, secondary: true }
  - { ecosystem: go, name: github.com/pinecone-io/go-pinecone }
  - { ecosystem: maven, name: "io.pinecone:pinecone-client" }
  - { ecosystem: nuget, name: Pinecone.Client, module: Pinecone }
relatedPackages:
  npm: ["@langchain/pinecone"]
  pypi: [langchain-pinecone, llama-index-vector-stores-pinecone]
hosts: [api.pinecone.io, "*.pinecone.io"]
apiVersion:
  form: "####-##"
  header: X-Pinecone-API-Version
