name: Vercel
sources:
  - kind: openapi
    location: https://openapi.vercel.sh/
packages:
  - { ecosystem: npm, name: "@vercel/sdk" }
relatedPackages:
  npm:
    - "@vercel/analytics"
    - "@vercel/blob"
    - "@vercel/edge-config"
    - "@vercel/functions"
    - "@vercel/kv"
    - "@vercel/postgres"
    - "@vercel/sandbox"
    - "@vercel/speed-insights"
    - "@ai-sdk/gateway"
hosts: [api.vercel.com, ai-gateway.vercel.sh, edge-config.vercel.com]
