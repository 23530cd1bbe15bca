name: GitHub
note: PyGithub is a community client.
sources:
  - kind: openapi
    location: github:github/rest-api-description/descriptions/api.github.com/api.github.com.json
  - kind: notes
    location: https://github.blog/changelog/feed/
packages:
  - { ecosystem: npm, name: octokit }
  - { ecosystem: npm, name: "@octokit/rest" }
  - { ecosystem: pypi, name: PyGithub, module: github }
hosts: [api.github.com]
apiVersion:
  form: "####-##-##"
  header: X-GitHub-Api-Version
webhooks:
  signature:
    algorithm: sha256
    signs: "{body}"
    encoding: hex
    secret: { encoding: text }
  headers:
    X-Hub-Signature-256: sha256={signature}
    X-GitHub-Delivery: "{id}"
  type: { header: X-GitHub-Event, path: action }
error: { message: "{message}", documentation_url: "https://docs.github.com/rest" }
