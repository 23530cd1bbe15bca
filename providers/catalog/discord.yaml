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
  - { ecosystem: go, name: github.com/bwmarrin/discordgo }
  - { ecosystem: rubygems, name: discordrb }
  - { ecosystem: maven, name: "net.dv8tion:JDA" }
  - { ecosystem: maven, name: "com.discord4j:discord4j-core", module: discord4j }
  - { ecosystem: packagist, name: team-reflex/discord-php, module: Discord }
  - { ecosystem: nuget, name: Discord.Net, module: Discord }
  - { ecosystem: nuget, name: DSharpPlus }
  - { ecosystem: cargo, name: serenity }
  - { ecosystem: cargo, name: twilight-http }
relatedPackages:
  npm: ["@discordjs/*", discord-api-types, discord-interactions, eris]
  pypi: [py-cord, nextcord, disnake, discord-webhook]
hosts: [discord.com, discordapp.com]
basePath: /api
error: { code: 0, message: "{message}" }
