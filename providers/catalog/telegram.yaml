name: Telegram Bot API
note: The SDKs are community clients.
sources:
  - kind: notes
    location: https://core.telegram.org/bots/api-changelog
packages:
  - { ecosystem: npm, name: grammy }
  - { ecosystem: npm, name: telegraf, secondary: true }
  - { ecosystem: npm, name: node-telegram-bot-api, secondary: true }
  - { ecosystem: pypi, name: python-telegram-bot, module: telegram }
  - { ecosystem: pypi, name: aiogram, secondary: true }
  - { ecosystem: pypi, name: pyTelegramBotAPI, module: telebot, secondary: true }
  - { ecosystem: go, name: github.com/go-telegram-bot-api/telegram-bot-api }
  - { ecosystem: rubygems, name: telegram-bot-ruby, module: telegram/bot }
  - { ecosystem: maven, name: "org.telegram:telegrambots" }
  - { ecosystem: packagist, name: irazasyed/telegram-bot-sdk, module: Telegram\Bot }
  - { ecosystem: nuget, name: Telegram.Bot }
  - { ecosystem: cargo, name: teloxide }
hosts: [api.telegram.org]
