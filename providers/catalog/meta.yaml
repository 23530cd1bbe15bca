name: Meta Graph API
sources:
  - kind: notes
    location: https://developers.facebook.com/docs/graph-api/changelog/versions
packages:
  - { ecosystem: npm, name: facebook-nodejs-business-sdk }
  - { ecosystem: pypi, name: facebook-business }
  - { ecosystem: go, name: github.com/huandu/facebook }
  - { ecosystem: rubygems, name: koala }
  - { ecosystem: rubygems, name: facebookbusiness, module: facebook_ads }
  - { ecosystem: maven, name: "com.restfb:restfb" }
  - { ecosystem: maven, name: "com.facebook.business.sdk:facebook-java-business-sdk", module: com.facebook.ads }
  - { ecosystem: packagist, name: facebook/graph-sdk, module: Facebook }
  - { ecosystem: packagist, name: facebook/php-business-sdk, module: FacebookAds }
relatedPackages:
  npm: [passport-facebook, fb]
  pypi: [facebook-sdk, pywa]
  rubygems: [omniauth-facebook]
  packagist: [league/oauth2-facebook, netflie/whatsapp-cloud-api]
hosts: [graph.facebook.com, graph.instagram.com, graph-video.facebook.com, graph.threads.net]
settingPrefixes: [META, FACEBOOK, FB, INSTAGRAM, WHATSAPP]
apis:
  Marketing API: [/act_, /adaccounts, /adcreatives, /adsets, /campaigns, /customaudiences]
apiVersion:
  form: "v##.#"
  pathPrefix: /
