// Removed operations that code may call under a base URL which only a settings file shows to be the provider's.
import { escapePattern } from '../../languages/code-text.ts';
import type { Api } from '../contract/api.ts';
import { effectOf } from '../contract/changes.ts';
import { settingsWithHost } from '../modules/out-of-sight.ts';
import type { Repository } from '../modules/repository.ts';
import type { Doubt } from '../values/finding.ts';

export function doubtsUnderSettings(api: Api, repository: Repository): Doubt[] {
  const removed = api.changes.all.filter((change) => change.target.kind === 'operation' && effectOf(change) === 'gone');
  const settings = removed.length > 0 ? settingsWithHost(api, repository) : [];
  return (settings.length > 0 ? repository.files : []).flatMap((file) => {
    const text = repository.text(file);
    const setting = settings.find(({ key }) => text.includes(key));
    // The requests of a file that names the provider are matched to its operations.
    if (!setting || api.names.some((name) => text.toLowerCase().includes(name))) return [];
    const message = `An operation that is gone may be called under \`${setting.key}\` (${setting.file}).`;
    return removed.flatMap(({ id: changeId, target: { path = '' } }): Doubt[] => {
      const last = path.split('/').findLast((segment) => /^[a-z]/i.test(segment));
      const start = last ? text.search(new RegExp(`(?<=(?:\\}|\\+\\s*['"])[\\w/]*/)${escapePattern(last)}\\b`)) : -1;
      const span = { start, end: start + (last?.length ?? 0) };
      const at = { file, span, statement: span };
      return start < 0 ? [] : [{ kind: 'untraced', at, message, specIds: [api.spec.id], changeId }];
    });
  });
}
