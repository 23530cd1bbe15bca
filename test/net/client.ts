import { onTestFinished } from 'vitest';
import { createHttpClient } from '../../net/http-client.ts';

/** A client that may reach 127.0.0.1 unless told otherwise, closed when the test ends. */
export function client(settings = {}) {
  const http = createHttpClient({ allowHosts: ['127.0.0.1'], env: {}, ...settings });
  onTestFinished(() => http.close());
  return http;
}

export const redirectTo =
  (location, status = 302) =>
  (_request, response) =>
    response.writeHead(status, { location }).end('Moved');
