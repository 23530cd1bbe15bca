// The files where a provider's values may enter, found by their text. Every other file is reached from these.

import { escapePattern } from '../../languages/code-text.ts';
import { fixedPartOfHost } from '../../providers/host-patterns.ts';
import type { Contracts } from '../contract/contracts.ts';
import { hasWebhookRoute } from '../contract/webhook-routes.ts';
import type { Repository } from './repository.ts';

const QUOTED_NAME = /['"`]([a-z][\w-]*(?:[./:][\w-]+)+\.?)['"`]/g;

export function findSeeds(repository: Repository, contracts: Contracts): string[] {
  const { apis } = contracts;
  const anyOf = (texts: Iterable<string>) => [...new Set(texts)].map(escapePattern).join('|') || '(?!)';
  const quoted = (word: string) => [`'${word}'`, `"${word}"`];
  const marks = new RegExp(
    anyOf([
      ...[...contracts.retiredValues].flatMap(([value, isDistinctive]) => (isDistinctive ? value : quoted(value))),
      ...apis.flatMap(({ events }) => events.plainTypes().flatMap(quoted)),
      ...apis.flatMap(({ operations }) => [
        ...operations.hosts.map(fixedPartOfHost),
        ...(operations.isHosted ? [] : operations.stems()),
      ]),
    ]),
  );
  const names = new RegExp(anyOf(apis.flatMap((api) => [...api.names, ...[...api.modules.values()].flat()])), 'i');
  // A client that is only passed in or injected, a base URL from a setting, or a header that names the event.
  const uses = new RegExp(
    `(?:${anyOf(apis.flatMap((api) => api.names))})(?:\\w*\\.\\w+\\.[\\w.]+\\(|\\w*_?(?:url|host|base))|${anyOf(apis.flatMap((api) => api.provider?.webhooks?.type?.header ?? []))}`,
    'i',
  );
  const hasEvents = apis.some(({ events }) => events.exist);

  const importsSdk = (file: string) =>
    repository.specifiersIn(file).some((specifier) => {
      const { ecosystem, name } = repository.packageOf(file, specifier);
      return apis.some((api) => api.isModule(ecosystem, name));
    });
  const namesEvent = (text: string) => {
    for (const [, name = ''] of text.matchAll(QUOTED_NAME)) {
      if (contracts.isEventType(name.endsWith('.') ? `${name}*` : name)) return true;
    }
    return false;
  };
  return repository.files.filter((file) => {
    const text = repository.text(file);
    return (
      marks.test(text) ||
      (names.test(text) &&
        (uses.test(text) || importsSdk(file) || apis.some((api) => hasWebhookRoute(api, file, text)))) ||
      (hasEvents && namesEvent(text))
    );
  });
}
