name: Cloudflare
sources:
  - kind: openapi
    location: github:cloudflare/api-schemas/openapi.json
  - kind: notes
    location: https://developers.cloudflare.com/changelog/rss/index.xml
  - kind: notes
    location: https://developers.cloudflare.com/fundamentals/api/reference/deprecations/
packages:
  - { ecosystem: npm, name: cloudflare }
  - { ecosystem: pypi, name: cloudflare }
  - { ecosystem: go, name: github.com/cloudflare/cloudflare-go }
  - { ecosystem: rubygems, name: cloudflare }
  - { ecosystem: packagist, name: cloudflare/sdk, module: Cloudflare }
relatedPackages:
  npm: [workers-ai-provider, "@langchain/cloudflare", "@marsidev/react-turnstile"]
hosts:
  - api.cloudflare.com
  - gateway.ai.cloudflare.com
  - challenges.cloudflare.com
  - "*.r2.cloudflarestorage.com"
settingPrefixes: [CLOUDFLARE, TURNSTILE, R2]
