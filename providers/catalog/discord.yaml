name: Discord
note: Both SDKs are community clients.
sources:
  - kind: openapi
    location: github:discord/discord-api-spec/specs/openapi.json
    options: { branch: main }
  - kind: notes
    location: https://raw.githubusercontent.com/discord/discord-api-docs/HEAD/developers/change-log.mdx
packages:
  - { ecosystem: npm, name: discord.js }
  - { ecosystem: pypi, name: discord.py, module: discord }
hosts: [discord.com]
basePath: /api
error: { code: 0, message: "{message}" }
