name: Twitch
sources:
  - kind: notes
    location: https://dev.twitch.tv/docs/change-log/
packages:
  - { ecosystem: npm, name: "@twurple/api", secondary: true }
  - { ecosystem: pypi, name: twitchAPI, module: twitchAPI, secondary: true }
hosts: [api.twitch.tv, id.twitch.tv]
