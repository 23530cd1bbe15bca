name: Jira Cloud
sources:
  - kind: notes
    location: https://developer.atlassian.com/cloud/jira/platform/changelog/
  - kind: openapi
    location: https://developer.atlassian.com/cloud/jira/platform/swagger-v3.v3.json
packages:
  - { ecosystem: npm, name: jira.js }
  - { ecosystem: pypi, name: jira }
  - { ecosystem: npm, name: jira-client, secondary: true }
  - { ecosystem: pypi, name: atlassian-python-api, module: atlassian, secondary: true }
  - { ecosystem: go, name: github.com/andygrunwald/go-jira }
  - { ecosystem: go, name: github.com/ctreminiom/go-atlassian }
  - { ecosystem: rubygems, name: jira-ruby }
  - { ecosystem: maven, name: "com.atlassian.jira:jira-rest-java-client-core", module: com.atlassian.jira.rest }
  - { ecosystem: packagist, name: lesstif/php-jira-rest-client, module: JiraRestApi }
  - { ecosystem: nuget, name: Atlassian.SDK, module: Atlassian.Jira }
hosts: ["*.atlassian.net", api.atlassian.com]
settingPrefixes: [JIRA, ATLASSIAN]
