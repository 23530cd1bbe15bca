// TEST_S3_URL is http://ENDPOINT/BUCKET, with its keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
import { randomUUID } from 'node:crypto';
import { AwsClient } from 'aws4fetch';
import { beforeAll, describe, expect, it } from 'vitest';
import { artifactContract, listAll } from '../artifacts/contract.ts';
import { s3Store } from '../support/s3.ts';
import { makeBucket } from './bucket.ts';

const { TEST_S3_URL: bucket, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = process.env;

describe.skipIf(!bucket)('an S3 server', () => {
  const put = (url, body) =>
    new AwsClient({ accessKeyId, secretAccessKey, service: 's3' }).fetch(url, { method: 'PUT', body });

  function open() {
    const location = `${bucket}/test run+${randomUUID()}`;
    const overwrite = (key, blob) => put(`${location.replace('+', '%2B')}/${key}`, blob);
    return { store: s3Store(location, process.env), overwrite };
  }

  beforeAll(async () => void (await makeBucket()));

  artifactContract('S3', open);

  it('lists more artifacts than one page holds', async () => {
    const { store } = open();
    for (let batch = 0; batch < 21; batch++) {
      await Promise.all(Array.from({ length: 50 }, (_, index) => store.put(Buffer.from(`${batch}.${index}`))));
    }
    expect(await listAll(store)).toHaveLength(1050);
  });

  it('says when its keys are refused', async () => {
    const store = s3Store(bucket, { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: 'wrong' });
    await expect(store.put(Buffer.from('x'))).rejects.toThrow('403');
  });
});
