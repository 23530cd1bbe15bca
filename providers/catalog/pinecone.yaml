name: Pinecone
note: The address of the release notes holds the year.
sources:
  - kind: openapi
    location: github:pinecone-io/pinecone-api/20*/db_control_*.oas.yaml
    options: { branch: main }
  - kind: notes
    location: https://docs.pinecone.io/release-notes/2026
packages:
  - { ecosystem: npm, name: "@pinecone-database/pinecone" }
  - { ecosystem: pypi, name: pinecone }
hosts: [api.pinecone.io]
apiVersion:
  form: "####-##"
  header: X-Pinecone-API-Version
