name: Google Cloud
note: It has hundreds of SDKs, so all but that of Cloud Storage are watched only once a repository has them.
packages:
  - { ecosystem: npm, name: "@google-cloud/storage" }
  - { ecosystem: pypi, name: google-cloud-storage, module: google.cloud.storage }
relatedPackages:
  npm: ["@google-cloud/*"]
  pypi: [google-cloud-*]
  go: [cloud.google.com/go*]
  rubygems: [google-cloud-*]
  maven: ["com.google.cloud:*"]
  packagist: [google/cloud*]
  nuget: [Google.Cloud.*]
hosts:
  - bigquery.googleapis.com
  - pubsub.googleapis.com
  - vision.googleapis.com
  - speech.googleapis.com
  - texttospeech.googleapis.com
  - translation.googleapis.com
settingPrefixes: [GOOGLE_CLOUD, GCP, GCS]
