// What needs no real server. test/cluster/s3-artifacts.test.ts runs the contract against one.
import { expect, it } from 'vitest';
import { loopbackServer } from '../support/loopback.ts';
import { s3Store } from '../support/s3.ts';
import { listAll } from './contract.ts';

const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' };

it.each(['bucket', 'ftp://127.0.0.1/bucket', 'http://127.0.0.1', 'http://id:secret@127.0.0.1/bucket'])(
  'refuses the location %s',
  (location) => expect(() => s3Store(location, keys)).toThrow('s3://BUCKET/PREFIX'),
);

it('names the credentials that it lacks', () => {
  expect(() => s3Store('http://127.0.0.1/bucket', {})).toThrow('AWS_ACCESS_KEY_ID');
});

it('does not take a missing bucket for a missing artifact', async () => {
  const url = await loopbackServer((_request, response) =>
    response.writeHead(404).end('<Error><Code>NoSuchBucket</Code></Error>'),
  );
  const reading = s3Store(`${url}/bucket`, keys).get('a'.repeat(64));
  await expect(reading).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('NoSuchBucket'),
  });
});

it('lists page after page, and rides out a 503 and a dropped connection', async () => {
  const object = (digit) =>
    `<Contents><Key>team/${digit}${digit}/${digit.repeat(64)}.gz</Key><LastModified>2025-01-01T00:00:00.000Z</LastModified></Contents>`;
  const faults = [(response) => response.writeHead(503).end(), (response) => response.destroy()];
  const url = await loopbackServer((request, response) => {
    if (faults.length > 0) return faults.shift()(response);
    const resumed = new URL(request.url, url).searchParams.get('continuation-token') === 'a+b&c=';
    const more = '<IsTruncated>true</IsTruncated><NextContinuationToken>a+b&amp;c=</NextContinuationToken>';
    response.end(`<ListBucketResult>${resumed ? object('2') : object('1') + more}</ListBucketResult>`);
  });
  const listed = await listAll(s3Store(`${url}/bucket/team`, keys));
  expect(listed.map(({ sha256 }) => sha256)).toEqual(['1'.repeat(64), '2'.repeat(64)]);
});

it('goes through the proxy, signed', async () => {
  const seen = [];
  const answering = (name) =>
    loopbackServer(({ url, headers }, response) => {
      seen.push([name, url.split('?')[0], headers.authorization.split(' ')[0]]);
      response.end('<ListBucketResult/>');
    });
  const [url, HTTP_PROXY] = [await answering('bucket'), await answering('proxy')];
  await listAll(s3Store(`${url}/bucket`, { ...keys, HTTP_PROXY }));
  await listAll(s3Store(`${url}/bucket`, { ...keys, HTTP_PROXY, NO_PROXY: '127.0.0.1' }));
  expect(seen).toEqual([
    ['proxy', `${url}/bucket/`, 'AWS4-HMAC-SHA256'],
    ['bucket', '/bucket/', 'AWS4-HMAC-SHA256'],
  ]);
});
