// Where a provider's webhooks arrive, told by words alone.
import type { Api } from './api.ts';

/** Matches `/webhooks/acme` and `acmeHook`. */
export function webhookSign({ names }: Api): RegExp {
  const named = `(?:${names.join('|')})`;
  return new RegExp(`${named}.{0,20}hook|hook.{0,20}${named}`, 'i');
}

/** Whether the file's path, or a route that it writes out, is named after the provider's webhooks. */
export function hasWebhookRoute(api: Api, file: string, text: string): boolean {
  const sign = webhookSign(api);
  const routes = sign.test(text) ? (text.match(/(?<=\(\s*['"])[\w-]*\/[\w/:-]+(?=['"])/g) ?? []) : [];
  return [file, ...routes].some((route) => sign.test(route));
}
