// Where a request's fields come from outside, as from a form or a JSON file, a removed one may be written anywhere.
import { escapePattern } from '../../languages/code-text.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Api } from '../contract/api.ts';
import { settingsFilesIn } from '../modules/out-of-sight.ts';
import type { Repository } from '../modules/repository.ts';
import type { Location } from '../values/values.ts';
import { TEMPLATE_FILE } from './templates.ts';

/** The places where such a field is a key that is given a value, or the name of a form's input. */
export function keysThatMayBeSent(api: Api, repository: Repository): { change: Change; at: Location }[] {
  if (api.mayBeSent.size === 0) return [];
  const templates = repository.source.paths.filter((file) => TEMPLATE_FILE.test(file));
  const files = [...repository.files, ...settingsFilesIn(repository), ...templates];
  return [...api.mayBeSent].flatMap((change) => {
    const name = change.target.name ?? '';
    const word = escapePattern(name);
    const key = new RegExp(`(?<=[{,]\\s*["']?)${word}(?=["']?\\s*:)|(?<=\\bname=["'])${word}(?=["'])`, 'g');
    return files
      .filter((file) => repository.text(file).includes(name) && api.appliesIn(file, change))
      .flatMap((file) =>
        [...repository.text(file).matchAll(key)].map(({ index: start }) => {
          const span = { start, end: start + name.length };
          return { change, at: { file, span, statement: span } };
        }),
      );
  });
}
