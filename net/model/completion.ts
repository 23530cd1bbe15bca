// The only file that knows the model client. It is loaded with the first question.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type FinishReason, generateText } from 'ai';
import type { HttpClient } from '../http.ts';
import type { ModelSettings } from './settings.ts';

const TIMEOUT_MS = 180_000;
const MAX_ANSWER_BYTES = 2 * 1024 * 1024;

// It would print them on standard output, where only results belong.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** OpenAI's own service refuses `max_tokens` for its newer models, which is the only name that many others know. */
function withOwnLimitName({ max_tokens, ...body }: Record<string, unknown>) {
  return { ...body, max_completion_tokens: max_tokens };
}

export interface Completion {
  text: string;
  finishReason: FinishReason;
  /** Sent and received. */
  tokens: number | undefined;
  inputTokens: number | undefined;
}

export async function complete(
  { protocol, name, url, key }: ModelSettings,
  http: Pick<HttpClient, 'fetcher'>,
  request: { system: string; prompt: string; maxOutputTokens: number },
): Promise<Completion> {
  const fetch = http.fetcher({ trustOrigin: url, timeoutMs: TIMEOUT_MS, maxBytes: MAX_ANSWER_BYTES });
  const transformRequestBody = new URL(url).hostname === 'api.openai.com' ? withOwnLimitName : undefined;
  const model =
    protocol === 'anthropic'
      ? // Without a key of ours it would read ANTHROPIC_API_KEY, whatever the URL.
        createAnthropic({ baseURL: url, apiKey: key ?? 'none', fetch })(name)
      : createOpenAICompatible({ name: 'model', baseURL: url, apiKey: key, fetch, transformRequestBody })(name);
  const { text, finishReason, usage } = await generateText({ model, ...request, maxRetries: 1 });
  return { text, finishReason, tokens: usage.totalTokens, inputTokens: usage.inputTokens };
}
