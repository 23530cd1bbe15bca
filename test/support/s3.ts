import { s3Artifacts } from '../../artifacts/s3.ts';
import { createHttpClient } from '../../net/http-client.ts';

/** An S3 artifact store on the service's HTTP client, with no private host allowed. */
export function s3Store(location, env) {
  return s3Artifacts(location, env, createHttpClient({ allowHosts: [], env }).fetcher);
}
