name: Amazon Bedrock
sources:
  - kind: notes
    location: https://docs.aws.amazon.com/bedrock/latest/userguide/model-lifecycle.html
packages:
  - { ecosystem: npm, name: "@aws-sdk/client-bedrock-runtime" }
hosts: [bedrock-runtime.*.amazonaws.com, bedrock.*.amazonaws.com]
settingPrefixes: [BEDROCK, AWS_BEDROCK]
