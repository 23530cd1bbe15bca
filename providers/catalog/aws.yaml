name: Amazon Web Services
note: It has hundreds of SDKs, so each is watched only once a repository has it.
sources:
  - kind: notes
    location: https://docs.aws.amazon.com/general/latest/gr/sunset_services.html
packages:
  - { ecosystem: npm, name: aws-sdk, secondary: true }
  - { ecosystem: pypi, name: boto3, secondary: true }
  - { ecosystem: go, name: github.com/aws/aws-sdk-go }
  - { ecosystem: go, name: github.com/aws/aws-sdk-go-v2 }
  - { ecosystem: packagist, name: aws/aws-sdk-php, module: Aws }
relatedPackages:
  npm: ["@aws-sdk/*", aws-amplify]
  pypi: [aioboto3, aiobotocore]
  go: [github.com/aws/aws-sdk-go-v2/*]
  rubygems: [aws-sdk*]
  maven: ["software.amazon.awssdk:*", "com.amazonaws:aws-java-sdk*"]
  nuget: [AWSSDK.*]
  cargo: [aws-sdk-*]
hosts:
  - sts.amazonaws.com
  - sqs.*.amazonaws.com
  - sns.*.amazonaws.com
  - email.*.amazonaws.com
  - dynamodb.*.amazonaws.com
  - lambda.*.amazonaws.com
  - cognito-idp.*.amazonaws.com
