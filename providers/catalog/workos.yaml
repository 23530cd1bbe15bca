name: WorkOS
sources:
  - kind: notes
    location: https://workos.com/changelog/rss.xml
packages:
  - { ecosystem: npm, name: "@workos-inc/node" }
  - { ecosystem: pypi, name: workos }
  - { ecosystem: go, name: github.com/workos/workos-go }
  - { ecosystem: rubygems, name: workos }
  - { ecosystem: maven, name: "com.workos:workos" }
  - { ecosystem: packagist, name: workos/workos-php, module: WorkOS }
  - { ecosystem: nuget, name: WorkOS.net, module: WorkOS }
relatedPackages:
  npm: ["@workos-inc/*"]
hosts: [api.workos.com]
