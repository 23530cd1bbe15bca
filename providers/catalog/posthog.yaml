name: PostHog
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/PostHog/posthog-js/HEAD/packages/node/CHANGELOG.md
    options: { package: { ecosystem: npm, name: posthog-node } }
  - kind: notes
    location: https://raw.githubusercontent.com/PostHog/posthog-python/HEAD/CHANGELOG.md
    options: { package: { ecosystem: pypi, name: posthog } }
packages:
  - { ecosystem: npm, name: posthog-node }
  - { ecosystem: pypi, name: posthog }
  - { ecosystem: go, name: github.com/posthog/posthog-go }
  - { ecosystem: rubygems, name: posthog-ruby, module: posthog }
  - { ecosystem: packagist, name: posthog/posthog-php, module: PostHog }
  - { ecosystem: nuget, name: PostHog }
  - { ecosystem: cargo, name: posthog-rs }
relatedPackages:
  npm: [posthog-js, posthog-react-native, "@posthog/*"]
  maven: [com.posthog*]
hosts: [app.posthog.com, us.posthog.com, eu.posthog.com, "*.i.posthog.com"]
