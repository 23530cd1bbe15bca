name: Google Gemini
sources:
  - kind: notes
    location: https://ai.google.dev/gemini-api/docs/changelog
  - kind: notes
    location: https://raw.githubusercontent.com/googleapis/js-genai/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: "@google/genai" } }
packages:
  - { ecosystem: npm, name: "@google/genai" }
  - { ecosystem: pypi, name: google-genai, module: google.genai }
  - { ecosystem: npm, name: "@google/generative-ai", secondary: true }
  - { ecosystem: pypi, name: google-generativeai, module: google.generativeai, secondary: true }
hosts: [generativelanguage.googleapis.com]
error:
  error: { code: "{status}", message: "{message}", status: INVALID_ARGUMENT }
