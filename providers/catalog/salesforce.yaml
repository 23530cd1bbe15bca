name: Salesforce
sources:
  - kind: notes
    location: https://developer.salesforce.com/docs/atlas.en-us.api_rest.meta/api_rest/api_rest_eol.htm
packages:
  - { ecosystem: npm, name: jsforce }
  - { ecosystem: npm, name: "@jsforce/jsforce-node", secondary: true }
  - { ecosystem: pypi, name: simple-salesforce }
  - { ecosystem: rubygems, name: restforce }
  - { ecosystem: maven, name: "com.force.api:force-partner-api", module: com.sforce }
  - { ecosystem: packagist, name: omniphx/forrest, module: Omniphx\Forrest }
hosts: ["*.my.salesforce.com", login.salesforce.com, test.salesforce.com]
settingPrefixes: [SALESFORCE, SFDC]
apiVersion: { form: "##.#", options: [version, api_version], pathPrefix: /services/data/v }
