name: Dropbox
packages:
  - { ecosystem: npm, name: dropbox }
  - { ecosystem: pypi, name: dropbox }
  - { ecosystem: maven, name: "com.dropbox.core:dropbox-core-sdk" }
  - { ecosystem: packagist, name: spatie/dropbox-api, module: Spatie\Dropbox }
  - { ecosystem: nuget, name: Dropbox.Api }
hosts: [api.dropboxapi.com, content.dropboxapi.com]
