name: Razorpay
sources:
  - kind: notes
    location: https://raw.githubusercontent.com/razorpay/razorpay-node/HEAD/CHANGELOG.md
    options: { package: { ecosystem: npm, name: razorpay } }
packages:
  - { ecosystem: npm, name: razorpay }
  - { ecosystem: pypi, name: razorpay }
  - { ecosystem: go, name: github.com/razorpay/razorpay-go }
  - { ecosystem: rubygems, name: razorpay }
  - { ecosystem: maven, name: "com.razorpay:razorpay-java" }
  - { ecosystem: packagist, name: razorpay/razorpay, module: Razorpay }
hosts: [api.razorpay.com]
