// A model is configured only by the user's environment. A repository's files cannot send its code anywhere.
import { HeadwaterError } from '../../platform/errors.ts';
import { baseUrl } from '../urls.ts';

const SERVICES = {
  anthropic: { protocol: 'anthropic', url: 'https://api.anthropic.com/v1', keyVariable: 'ANTHROPIC_API_KEY' },
  openai: { protocol: 'openai', url: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY' },
  local: { protocol: 'openai', url: 'http://127.0.0.1:11434/v1', keyVariable: '' },
} as const;

const DEFAULT_BUDGET = 300_000;

export interface ModelSettings {
  protocol: 'anthropic' | 'openai';
  name: string;
  url: string;
  key: string | undefined;
  /** Tokens, sent and received, that one command may spend. */
  budget: number;
}

/** Undefined when no model is configured. */
export function modelSettings(env: NodeJS.ProcessEnv): ModelSettings | undefined {
  const chosen = env.HEADWATER_MODEL?.trim();
  if (!chosen) return undefined;
  const [prefix, service] = Object.entries(SERVICES).find(([name]) => chosen.startsWith(`${name}:`)) ?? [];
  const name = chosen.slice(`${prefix}:`.length);
  if (!service || !name)
    throw new HeadwaterError('input', 'HEADWATER_MODEL must be anthropic:NAME, openai:NAME or local:NAME.');
  const budget = Number(env.HEADWATER_MODEL_BUDGET || DEFAULT_BUDGET);
  if (!Number.isSafeInteger(budget) || budget < 1)
    throw new HeadwaterError('input', 'HEADWATER_MODEL_BUDGET must be a number of tokens.');
  const url = baseUrl(env.HEADWATER_MODEL_URL || service.url, 'HEADWATER_MODEL_URL').href.slice(0, -1);
  // A vendor's own key goes to that vendor alone.
  const key = env.HEADWATER_MODEL_KEY || (url === service.url ? env[service.keyVariable] : undefined);
  return { protocol: service.protocol, name, url, key, budget };
}
