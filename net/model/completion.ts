// Sends one question to the configured model.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { retryAfterOf } from '../errors.ts';
import type { HttpClient } from '../http.ts';
import { type Completion, type CompletionRequest, MODEL_PROTOCOLS } from './protocols.ts';
import type { ModelSettings } from './settings.ts';

const TIMEOUT_MS = 180_000;
const MAX_ANSWER_BYTES = 2 * 1024 * 1024;
const USUAL_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

const refusalSchema = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]),
});

const isBusy = ({ status }: Response) => status === 408 || status === 429 || status >= 500;

/** A busy service is asked once more. */
export async function complete(
  settings: ModelSettings,
  http: Pick<HttpClient, 'fetcher'>,
  request: CompletionRequest,
): Promise<Completion> {
  const { path, headers, body, answer } = MODEL_PROTOCOLS[settings.protocol];
  const fetch = http.fetcher({ trustOrigin: settings.url, timeoutMs: TIMEOUT_MS, maxBytes: MAX_ANSWER_BYTES });
  const send = () =>
    fetch(settings.url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers(settings.key) },
      body: JSON.stringify(body(settings, request)),
    });
  let response = await send();
  if (isBusy(response)) {
    await sleep(Math.min(retryAfterOf(Object.fromEntries(response.headers)) ?? USUAL_PAUSE_MS, LONGEST_PAUSE_MS));
    response = await send();
  }
  const json: unknown = await response.json().catch(() => undefined);
  if (!response.ok)
    throw new Error(
      `the service answered ${response.status}. ${refusalSchema.safeParse(json).data?.error ?? ''}`.trim(),
    );
  const completion = answer.safeParse(json).data;
  if (!completion) throw new Error(`${settings.url} does not answer in the ${settings.protocol} protocol`);
  return completion;
}
