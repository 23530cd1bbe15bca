// Which of a spec's changes are worth following values for. Most of what a notice retires is found without that.
import { escapePattern } from '../../languages/code-text.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { isNotes } from '../../specs/correlation.ts';
import { singular, wordsOf } from '../../text/names.ts';
import type { Repository } from '../modules/repository.ts';
import { retirementIn } from './retirements.ts';

/** Tracing finds a path that reaches the provider through the application's own client, so it is kept for those in sight. */
export function changesToTrace(spec: ChangeSpec, repository: Repository, tracesValues: boolean): Change[] {
  const isInSight = (pattern: RegExp) => repository.files.some((file) => pattern.test(repository.text(file)));
  return spec.changes.filter((change) => {
    const retired = retirementIn(spec, change);
    if (!retired) return true;
    if (retired.what === 'value') return tracesValues;
    if (!('path' in retired)) return false;
    const [word = ''] = wordsOf(retired.path.split('/').findLast((segment) => /^\w/.test(segment)) ?? '');
    const resource = escapePattern(singular(word).replace(/y$/, ''));
    return !isNotes(spec) || isInSight(new RegExp(String.raw`["'\x60}](?:/[\w.{}$-]+){0,8}/${resource}`));
  });
}
