name: Google Ads
sources:
  - kind: notes
    location: https://developers.google.com/google-ads/api/docs/sunset-dates
packages:
  - { ecosystem: npm, name: google-ads-api, secondary: true }
  - { ecosystem: pypi, name: google-ads, module: google.ads.googleads, secondary: true }
  - { ecosystem: rubygems, name: google-ads-googleads, module: google/ads/google_ads }
  - { ecosystem: maven, name: "com.google.api-ads:google-ads", module: com.google.ads.googleads }
  - { ecosystem: packagist, name: googleads/google-ads-php, module: Google\Ads\GoogleAds }
  - { ecosystem: nuget, name: Google.Ads.GoogleAds }
hosts: [googleads.googleapis.com]
apiVersion: { form: "v##", options: [version], pathPrefix: / }
