name: Groq
sources:
  - kind: notes
    location: https://console.groq.com/docs/deprecations
packages:
  - { ecosystem: npm, name: groq-sdk }
  - { ecosystem: pypi, name: groq }
hosts: [api.groq.com]
