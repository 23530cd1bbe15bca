// Artifacts in an S3-compatible bucket, for installations on several machines.
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { load } from 'cheerio/slim';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { decodeText } from '../text/decode.ts';
import { type ArtifactStore, artifactStore } from './store.ts';

const TIMEOUT_MS = 120_000;
const RETRIES = 4;
const FIRST_WAIT_MS = 50;
const MAX_BYTES = 2 ** 30;

/** Gives a `fetch` that follows the proxy settings. */
type Fetcher = (options: { trustOrigin: string; timeoutMs: number; maxBytes: number }) => typeof fetch;

/** The bucket's URL, ending in a slash, and the prefix of every key. */
function locate(location: string, region: string): { bucket: URL; prefix: string } {
  const url = URL.canParse(location) ? new URL(location) : undefined;
  const segments = url?.pathname.split('/').filter(Boolean).map(decodeURIComponent) ?? [];
  const name = url?.protocol === 's3:' ? url.host : segments.shift();
  if (!url || !name || !/^(s3|https?):$/.test(url.protocol) || url.username) {
    const forms = 's3://BUCKET/PREFIX or https://ENDPOINT/BUCKET/PREFIX';
    throw new HeadwaterError('input', `The artifact store must be given as ${forms}, with no credentials in it.`);
  }
  const endpoint = url.protocol === 's3:' ? `https://s3.${region}.amazonaws.com` : url.origin;
  return { bucket: new URL(`${endpoint}/${name}/`), prefix: segments.map((segment) => `${segment}/`).join('') };
}

function signingClient(env: NodeJS.ProcessEnv, region: string): AwsClient {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  if (!accessKeyId || !secretAccessKey) {
    throw new HeadwaterError('input', 'An S3 artifact store needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
  }
  const sessionToken = env.AWS_SESSION_TOKEN || undefined;
  return new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: 's3' });
}

const parseXml = (bytes: Uint8Array = new Uint8Array()) => load(decodeText(bytes), { xml: true });

/** `location` is `s3://BUCKET[/PREFIX]` on AWS or `https://ENDPOINT/BUCKET[/PREFIX]`. The bucket must exist. */
export function s3Artifacts(location: string, env: NodeJS.ProcessEnv, fetcher: Fetcher): ArtifactStore {
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1';
  const { bucket, prefix } = locate(location, region);
  const client = signingClient(env, region);
  const request = fetcher({ trustOrigin: bucket.href, timeoutMs: TIMEOUT_MS, maxBytes: MAX_BYTES });
  const objectUrl = (key: string) => new URL((prefix + key).split('/').map(encodeURIComponent).join('/'), bucket);

  async function exchange(method: string, url: URL, body?: Uint8Array) {
    // With the body's hash signed, the server refuses an upload that was damaged on its way.
    const headers = { 'x-amz-content-sha256': sha256(body ?? '') };
    for (let retries = 0; ; retries++) {
      const response = await request(await client.sign(url, { method, headers, body }));
      const isPassing = response.status >= 500 || response.status === 429;
      if (!isPassing || retries === RETRIES) return { response, bytes: new Uint8Array(await response.arrayBuffer()) };
      await sleep(Math.random() * FIRST_WAIT_MS * 2 ** retries);
    }
  }

  /** Undefined when there is no such object. A missing bucket is an error, not a store in which everything is missing. */
  async function send(method: string, url: URL, body?: Uint8Array) {
    const failure = (problem: string) =>
      new HeadwaterError('unavailable', `Cannot use the artifact store at ${bucket}: ${problem}.`);
    // The server may have closed a kept-alive connection.
    const { response, bytes } = await exchange(method, url, body)
      .catch(() => exchange(method, url, body))
      .catch((error: Error) => Promise.reject(failure(messageOf(error).replace(/\.$/, ''))));
    if (response.ok) return { bytes, headers: response.headers };
    const code = parseXml(bytes)('Code').text();
    if (response.status === 404 && (code === 'NoSuchKey' || method === 'HEAD')) return undefined;
    throw failure(`it answered ${response.status} ${code}`.trim());
  }

  return artifactStore({
    write: async (key, blob) => void (await send('PUT', objectUrl(key), blob)),

    read: async (key) => (await send('GET', objectUrl(key)))?.bytes,

    async writtenAt(key) {
      const answer = await send('HEAD', objectUrl(key));
      return answer && new Date(answer.headers.get('last-modified') ?? Date.now());
    },

    async *list() {
      let token = '';
      do {
        const query = `?list-type=2&prefix=${encodeURIComponent(prefix)}`;
        const resume = token && `&continuation-token=${encodeURIComponent(token)}`;
        const answer = await send('GET', new URL(query + resume, bucket));
        const page = parseXml(answer?.bytes);
        for (const object of page('Contents')) {
          const key = page('Key', object).text().slice(prefix.length);
          yield { key, writtenAt: new Date(page('LastModified', object).text()) };
        }
        token = page('IsTruncated').text() === 'true' ? page('NextContinuationToken').text() : '';
      } while (token);
    },

    remove: async (key) => void (await send('DELETE', objectUrl(key))),
  });
}
