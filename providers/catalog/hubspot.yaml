name: HubSpot
note: One document per product; only Contacts is listed, as v3 and in its dated versions.
sources:
  - kind: openapi
    location: github:HubSpot/HubSpot-public-api-spec-collection/PublicApiSpecs/CRM/Contacts/Rollouts/424/v3/contacts.json
  - kind: notes
    location: https://developers.hubspot.com/changelog/rss.xml
  - kind: openapi
    location: github:HubSpot/HubSpot-public-api-spec-collection/PublicApiSpecs/CRM/Contacts/Rollouts/424/20*/contacts.json
packages:
  - { ecosystem: npm, name: "@hubspot/api-client" }
  - { ecosystem: pypi, name: hubspot-api-client, module: hubspot }
  - { ecosystem: rubygems, name: hubspot-api-client }
  - { ecosystem: packagist, name: hubspot/api-client, module: HubSpot }
hosts: [api.hubapi.com, api.hubspot.com, api.hsforms.com]
apiVersion: { form: "####-##", pathPrefix: /crm/objects/ }
