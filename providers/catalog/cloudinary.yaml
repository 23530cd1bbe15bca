name: Cloudinary
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/cloudinary/cloudinary_npm/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: cloudinary } }
packages:
  - { ecosystem: npm, name: cloudinary }
  - { ecosystem: pypi, name: cloudinary }
  - { ecosystem: go, name: github.com/cloudinary/cloudinary-go }
  - { ecosystem: rubygems, name: cloudinary }
  - { ecosystem: packagist, name: cloudinary/cloudinary_php, module: Cloudinary }
  - { ecosystem: nuget, name: CloudinaryDotNet }
relatedPackages:
  npm: ["@cloudinary/*", next-cloudinary]
hosts: [api.cloudinary.com]
