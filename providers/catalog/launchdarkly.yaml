name: LaunchDarkly
sources:
  - kind: openapi
    location: https://app.launchdarkly.com/api/v2/openapi.json
packages:
  - { ecosystem: npm, name: "@launchdarkly/node-server-sdk" }
  - { ecosystem: npm, name: launchdarkly-node-server-sdk, secondary: true }
  - { ecosystem: pypi, name: launchdarkly-server-sdk, module: ldclient }
  - { ecosystem: go, name: github.com/launchdarkly/go-server-sdk }
  - { ecosystem: rubygems, name: launchdarkly-server-sdk, module: ldclient-rb }
  - { ecosystem: maven, name: "com.launchdarkly:launchdarkly-java-server-sdk" }
  - { ecosystem: nuget, name: LaunchDarkly.ServerSdk, module: LaunchDarkly.Sdk }
relatedPackages:
  npm: ["@launchdarkly/*", launchdarkly-js-client-sdk, launchdarkly-react-client-sdk]
hosts: [app.launchdarkly.com]
basePath: /api
apiVersion: { form: "########", header: LD-API-Version }
