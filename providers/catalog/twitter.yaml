name: X (Twitter)
sources:
  - kind: notes
    location: https://docs.x.com/changelog
packages:
  - { ecosystem: npm, name: twitter-api-v2 }
  - { ecosystem: pypi, name: tweepy }
  - { ecosystem: rubygems, name: twitter }
  - { ecosystem: packagist, name: abraham/twitteroauth, module: Abraham\TwitterOAuth }
relatedPackages:
  npm: [twit, twitter, passport-twitter]
hosts: [api.twitter.com, api.x.com, upload.twitter.com]
