import { HeadwaterError } from '../platform/errors.ts';

const DEFAULT_REQUESTS_A_MINUTE = 60_000;
const ADDRESS = /^(?:(?:\[(?<six>[\da-f:.]+)\]|(?<name>[\w.-]+)):)?(?<port>\d{1,5})$/i;

export interface OperatingSettings {
  /** The rate limit of each token, or 0 for none. */
  requestsAMinute: number;
  /** Where metrics and health are served with no token, if anywhere. */
  metricsAddress?: { host: string; port: number };
}

function rateOf(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const form = 'a whole number of requests a minute, or 0 for no limit';
  throw new HeadwaterError('input', `HEADWATER_RATE_LIMIT must be ${form}, not "${text}".`);
}

function addressOf(text: string): OperatingSettings['metricsAddress'] {
  const { six, name, port } = ADDRESS.exec(text)?.groups ?? {};
  if (Number(port) <= 65_535) return { host: six ?? name ?? '127.0.0.1', port: Number(port) };
  throw new HeadwaterError('input', `HEADWATER_METRICS_ADDRESS must be PORT or HOST:PORT, not "${text}".`);
}

export function operatingSettings(env: NodeJS.ProcessEnv): OperatingSettings {
  const [rate, address] = [env.HEADWATER_RATE_LIMIT?.trim(), env.HEADWATER_METRICS_ADDRESS?.trim()];
  return {
    requestsAMinute: rate ? rateOf(rate) : DEFAULT_REQUESTS_A_MINUTE,
    metricsAddress: address ? addressOf(address) : undefined,
  };
}
