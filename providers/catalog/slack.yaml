name: Slack
note: Its OpenAPI document has not changed since 2021, so it is not watched.
sources:
  - kind: notes
    location: https://docs.slack.dev/changelog/rss.xml
  - kind: notes
    location: https://raw.githubusercontent.com/slackapi/node-slack-sdk/HEAD/packages/web-api/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@slack/web-api" } }
packages:
  - { ecosystem: npm, name: "@slack/web-api" }
  - { ecosystem: npm, name: "@slack/bolt" }
  - { ecosystem: pypi, name: slack-sdk }
  - { ecosystem: pypi, name: slack-bolt }
  - { ecosystem: pypi, name: slackclient, module: slack, secondary: true }
  - { ecosystem: go, name: github.com/slack-go/slack }
  - { ecosystem: go, name: github.com/nlopes/slack }
  - { ecosystem: rubygems, name: slack-ruby-client }
  - { ecosystem: maven, name: "com.slack.api:slack-api-client" }
  - { ecosystem: packagist, name: jolicode/slack-php-api, module: JoliCode\Slack }
  - { ecosystem: nuget, name: SlackNet }
  - { ecosystem: cargo, name: slack-morphism }
relatedPackages:
  npm: ["@slack/*", slack-notify]
  rubygems: [slack-notifier]
  maven: ["com.slack.api:*"]
  packagist: [laravel/slack-notification-channel]
hosts: [slack.com]
basePath: /api
webhooks:
  signature:
    algorithm: sha256
    signs: "v0:{timestamp}:{body}"
    encoding: hex
    secret: { encoding: text }
  headers:
    X-Slack-Signature: v0={signature}
    X-Slack-Request-Timestamp: "{timestamp}"
  type: { path: event.type }
  object: event
  envelope: { type: event_callback, team_id: T0000000000, event_id: "Ev{id}", event_time: "{timestamp}" }
error: { ok: false, error: "{message}" }
