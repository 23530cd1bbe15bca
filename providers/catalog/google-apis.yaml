name: Google APIs
note: Workspace, YouTube, sign-in and the other APIs that the generated clients cover.
sources:
  - kind: notes
    location: https://developers.google.com/feeds/workspace-release-notes.xml
  - kind: notes
    location: https://developers.google.com/youtube/v3/revision_history
packages:
  - { ecosystem: npm, name: googleapis, secondary: true }
  - { ecosystem: pypi, name: google-api-python-client, module: googleapiclient, secondary: true }
  - { ecosystem: go, name: google.golang.org/api }
  - { ecosystem: packagist, name: google/apiclient, module: Google\Service }
relatedPackages:
  npm:
    - "@googleapis/*"
    - "@google-analytics/*"
    - google-auth-library
    - google-spreadsheet
    - passport-google-oauth20
  pypi: [gspread, google-auth-oauthlib, google-analytics-data]
  rubygems: [google-apis-*, google-api-client, omniauth-google-oauth2]
  maven: ["com.google.apis:*", "com.google.api-client:*"]
  nuget: [Google.Apis*]
hosts:
  - www.googleapis.com
  - oauth2.googleapis.com
  - sheets.googleapis.com
  - gmail.googleapis.com
  - docs.googleapis.com
  - people.googleapis.com
  - youtube.googleapis.com
  - admin.googleapis.com
  - chat.googleapis.com
  - analyticsdata.googleapis.com
  - analyticsreporting.googleapis.com
  - photoslibrary.googleapis.com
settingPrefixes: [GOOGLE, YOUTUBE, GMAIL]
