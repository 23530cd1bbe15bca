name: GitHub
note: PyGithub is a community client.
sources:
  - kind: openapi
    location: github:github/rest-api-description/descriptions/api.github.com/api.github.com.json
  - kind: notes
    location: https://github.blog/changelog/feed/
  - kind: openapi
    location: github:github/rest-api-description/descriptions/api.github.com/api.github.com.20*.json
  - kind: notes
    location: https://docs.github.com/en/rest/about-the-rest-api/breaking-changes
packages:
  - { ecosystem: npm, name: octokit }
  - { ecosystem: npm, name: "@octokit/rest" }
  - { ecosystem: pypi, name: PyGithub, module: github }
  - { ecosystem: go, name: github.com/google/go-github }
  - { ecosystem: go, name: github.com/shurcooL/githubv4 }
  - { ecosystem: rubygems, name: octokit }
  - { ecosystem: maven, name: "org.kohsuke:github-api", module: org.kohsuke.github }
  - { ecosystem: packagist, name: knplabs/github-api, module: Github }
  - { ecosystem: nuget, name: Octokit }
  - { ecosystem: cargo, name: octocrab }
relatedPackages:
  npm: ["@octokit/*", "@actions/github", probot]
  pypi: [github3.py, githubkit, ghapi, gidgethub]
hosts: [api.github.com, uploads.github.com]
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
