// One question and its answer, in Anthropic's Messages protocol and in OpenAI's Chat Completions.
import { z } from 'zod';
import type { ModelSettings } from './settings.ts';

export interface CompletionRequest {
  system: string;
  prompt: string;
  maxOutputTokens: number;
}

export interface Completion {
  text: string;
  /** Why the answer is not whole, if it is not. */
  stoppedBy?: 'length' | 'refusal';
  inputTokens?: number;
  outputTokens?: number;
}

interface ModelProtocol {
  path: string;
  headers(key: string | undefined): Record<string, string>;
  body(settings: ModelSettings, request: CompletionRequest): object;
  answer: z.ZodType<Completion>;
}

const STOP_REASONS = new Map<unknown, Completion['stoppedBy']>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['length', 'length'],
  ['refusal', 'refusal'],
  ['content_filter', 'refusal'],
]);

const count = z.number().optional().catch(undefined);
/** A model's reasoning comes in parts of other types. */
const textOfParts = z
  .array(z.object({ type: z.string(), text: z.string().catch('') }))
  .transform((parts) => parts.map(({ type, text }) => (type === 'text' ? text : '')).join(''));

const anthropic: ModelProtocol = {
  path: '/messages',
  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) }),
  body: ({ name }, { system, prompt, maxOutputTokens }) => ({
    model: name,
    max_tokens: maxOutputTokens,
    system: [{ type: 'text', text: system }],
    messages: [{ role: 'user', content: [{ type: 'text', text: prompt }] }],
  }),
  answer: z
    .object({
      content: textOfParts,
      stop_reason: z.string().nullish(),
      usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
    })
    .transform(({ content, stop_reason, usage }) => ({
      text: content,
      stoppedBy: STOP_REASONS.get(stop_reason),
      inputTokens: usage?.input_tokens,
      outputTokens: usage?.output_tokens,
    })),
};

const choice = z.object({
  message: z.object({ content: z.union([z.string(), textOfParts]).nullish(), refusal: z.string().catch('') }),
  finish_reason: z.string().nullish(),
});

const openai: ModelProtocol = {
  path: '/chat/completions',
  headers: (key) => ({ ...(key && { authorization: `Bearer ${key}` }) }),
  body: ({ name, url }, { system, prompt, maxOutputTokens }) => ({
    model: name,
    // OpenAI's own service refuses `max_tokens` for its newer models, which is the only name that many others know.
    [new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: prompt },
    ],
  }),
  answer: z
    .object({
      choices: z.tuple([choice], z.unknown()),
      usage: z.object({ prompt_tokens: count, completion_tokens: count }).nullish(),
    })
    .transform(({ choices: [{ message, finish_reason }], usage }) => ({
      text: message.content ?? '',
      stoppedBy: message.refusal ? 'refusal' : STOP_REASONS.get(finish_reason),
      inputTokens: usage?.prompt_tokens,
      outputTokens: usage?.completion_tokens,
    })),
};

export const MODEL_PROTOCOLS: Record<ModelSettings['protocol'], ModelProtocol> = { anthropic, openai };
