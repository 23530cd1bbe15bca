name: LinkedIn
sources:
  - kind: notes
    location: https://learn.microsoft.com/en-us/linkedin/marketing/integrations/migrations
packages:
  - { ecosystem: npm, name: linkedin-api-client }
  - { ecosystem: pypi, name: linkedin-api-client, module: linkedin_api }
relatedPackages:
  npm: [passport-linkedin-oauth2]
  rubygems: [omniauth-linkedin*]
hosts: [api.linkedin.com]
apiVersion:
  form: "######"
  header: LinkedIn-Version
  options: [versionString, version_string]
