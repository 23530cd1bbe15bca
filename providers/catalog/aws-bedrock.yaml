name: Amazon Bedrock
sources:
  - kind: notes
    location: https://docs.aws.amazon.com/bedrock/latest/userguide/model-lifecycle.html
  - kind: retirements
    location: https://deprecations.info/v1/deprecations.json
    options: { provider: AWS Bedrock }
  - kind: retirements
    location: https://raw.githubusercontent.com/thossullivan/model-eol/main/feeds/amazon.json
packages:
  - { ecosystem: npm, name: "@aws-sdk/client-bedrock-runtime" }
  - { ecosystem: go, name: github.com/aws/aws-sdk-go-v2/service/bedrockruntime }
  - { ecosystem: rubygems, name: aws-sdk-bedrockruntime }
  - {
      ecosystem: maven,
      name: "software.amazon.awssdk:bedrockruntime",
      module: software.amazon.awssdk.services.bedrockruntime,
    }
  - { ecosystem: nuget, name: AWSSDK.BedrockRuntime, module: Amazon.BedrockRuntime }
  - { ecosystem: cargo, name: aws-sdk-bedrockruntime }
relatedPackages:
  npm: ["@aws-sdk/client-bedrock*", "@ai-sdk/amazon-bedrock", "@anthropic-ai/bedrock-sdk", "@langchain/aws"]
  pypi: [langchain-aws, llama-index-llms-bedrock*, mypy-boto3-bedrock*]
  maven: ["dev.langchain4j:langchain4j-bedrock", "org.springframework.ai:spring-ai-bedrock*"]
hosts: [bedrock-runtime.*.amazonaws.com, bedrock.*.amazonaws.com, bedrock-agent-runtime.*.amazonaws.com]
settingPrefixes: [BEDROCK, AWS_BEDROCK]
