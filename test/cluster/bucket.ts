import { AwsClient } from 'aws4fetch';

/** Makes the bucket at TEST_S3_URL, unless it is there, and gives its URL. */
export async function makeBucket() {
  const { TEST_S3_URL: bucket, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = process.env;
  await new AwsClient({ accessKeyId, secretAccessKey, service: 's3' }).fetch(bucket, { method: 'PUT' });
  return bucket;
}
