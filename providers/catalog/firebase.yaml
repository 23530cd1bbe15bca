name: Firebase
sources:
  - kind: notes
    location: https://firebase.google.com/support/release-notes/admin/node
    options: { package: { ecosystem: npm, name: firebase-admin } }
packages:
  - { ecosystem: npm, name: firebase-admin }
  - { ecosystem: npm, name: firebase, secondary: true }
  - { ecosystem: pypi, name: firebase-admin }
  - { ecosystem: go, name: firebase.google.com/go }
  - { ecosystem: maven, name: "com.google.firebase:firebase-admin" }
  - { ecosystem: packagist, name: kreait/firebase-php, module: Kreait\Firebase }
  - { ecosystem: nuget, name: FirebaseAdmin }
relatedPackages:
  npm: [firebase-functions, "@react-native-firebase/*", "@angular/fire"]
  rubygems: [fcm]
  maven: ["com.google.firebase:*"]
hosts:
  - fcm.googleapis.com
  - firestore.googleapis.com
  - identitytoolkit.googleapis.com
  - firebasedynamiclinks.googleapis.com
  - "*.firebaseio.com"
settingPrefixes: [FIREBASE, FCM]
