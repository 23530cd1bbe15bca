name: Airtable
sources:
  - kind: notes
    location: https://airtable.com/developers/web/api/changelog
packages:
  - { ecosystem: npm, name: airtable }
  - { ecosystem: pypi, name: pyairtable }
  - { ecosystem: rubygems, name: airrecord }
  - { ecosystem: nuget, name: Airtable, module: AirtableApiClient }
hosts: [api.airtable.com, content.airtable.com]
