name: Amplitude
packages:
  - { ecosystem: npm, name: "@amplitude/analytics-node" }
  - { ecosystem: pypi, name: amplitude-analytics, module: amplitude }
relatedPackages:
  npm: ["@amplitude/*", amplitude-js]
hosts: [api.amplitude.com, api2.amplitude.com, api.eu.amplitude.com]
