import type { Change } from '../../schema/changespec.ts';
import type { Row } from '../../schema/tables/tables.ts';
import { truncate } from '../../text/words.ts';

export type FindingSubject = Pick<Row<'findings'>, 'summary' | 'severity' | 'retired'>;

const SUMMARY_CHARACTERS = 300;

/** What a repository reports for a break that a proof found and no change of the spec explains. */
const UNLISTED: [string, FindingSubject] = [
  'unlisted',
  { summary: 'The release breaks code in a way that its spec does not list.', severity: 'breaking', retired: null },
];

/** What a finding keeps of each change that it may be about, by the change's id. */
export function findingSubjectsOf(changes: readonly Change[]): Map<string, FindingSubject> {
  const subjects = changes.map(({ id, summary, severity, sunsetOn, target }): [string, FindingSubject] => {
    const name = target.name ?? [target.method, target.path].join(' ').trim();
    const retired = sunsetOn && name ? truncate(name, SUMMARY_CHARACTERS) : null;
    return [id, { summary: truncate(summary, SUMMARY_CHARACTERS), severity, retired }];
  });
  return new Map([UNLISTED, ...subjects]);
}
