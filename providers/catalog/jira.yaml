name: Jira Cloud
sources:
  - kind: notes
    location: https://developer.atlassian.com/cloud/jira/platform/changelog/
packages:
  - { ecosystem: npm, name: jira.js }
  - { ecosystem: pypi, name: jira }
hosts: ["*.atlassian.net", api.atlassian.com]
