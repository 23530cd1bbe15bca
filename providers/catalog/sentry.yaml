name: Sentry
note: The SDKs report errors; they are not clients of the API that the document describes.
sources:
  - kind: openapi
    location: github:getsentry/sentry-api-schema/openapi-derefed.json
    options: { branch: main }
  - kind: notes
    location: https://sentry.io/changelog/feed.xml
  - kind: notes
    location: https://raw.githubusercontent.com/getsentry/sentry-python/HEAD/CHANGELOG.md
    options: { package: { ecosystem: pypi, name: sentry-sdk } }
packages:
  - { ecosystem: npm, name: "@sentry/node" }
  - { ecosystem: pypi, name: sentry-sdk }
  - { ecosystem: go, name: github.com/getsentry/sentry-go }
  - { ecosystem: rubygems, name: sentry-ruby }
  - { ecosystem: maven, name: "io.sentry:sentry" }
  - { ecosystem: packagist, name: sentry/sentry, module: Sentry }
  - { ecosystem: nuget, name: Sentry }
  - { ecosystem: cargo, name: sentry }
relatedPackages:
  npm: ["@sentry/*", raven]
  rubygems: [sentry-rails]
  maven: ["io.sentry:*"]
  packagist: [sentry/*]
  nuget: [Sentry.*]
hosts: [sentry.io]
basePath: /api
error: { detail: "{message}" }
