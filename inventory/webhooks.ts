import { type Code, matchesIn, placeOf } from '../languages/code-text.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { WebhookUse } from './inventory.ts';

/** The files that read the signature header of a provider's webhooks. */
export function webhookUses(files: Code[], catalog: Catalog): WebhookUse[] {
  const senders = new Map<string, string[]>();
  for (const { id, webhooks } of catalog.providers) {
    const [name] = Object.entries(webhooks?.headers ?? {}).find(([, value]) => value.includes('{signature}')) ?? [];
    if (name) senders.set(name.toLowerCase(), [...(senders.get(name.toLowerCase()) ?? []), id]);
  }
  // Django and FastAPI spell a header with `_`.
  const header = new RegExp(`(?:\\b|HTTP_)(${[...senders.keys()].join('|').replaceAll('-', '[-_]')})(?![\\w-])`, 'gi');
  return files.flatMap((code) => {
    const matches = /signature|hmac/i.test(code.text) ? [...matchesIn(code, header)] : [];
    const uses = matches.reverse().flatMap(({ 1: name = '', index }) => {
      const providers = senders.get(name.toLowerCase().replaceAll('_', '-')) ?? [];
      return providers.map((provider) => [provider, index] as const);
    });
    return Array.from(new Map(uses), ([provider, index]) => {
      const named = `${code.path} ${code.text}`.toLowerCase().includes(provider);
      return { provider, named, ...placeOf(code, index) };
    });
  });
}
