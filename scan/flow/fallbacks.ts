// Code is migrated when it falls back from the replacement to the old field, or from the old field to the replacement.

import { leadsToReplacement } from '../contract/replacements.ts';
import type { Activation } from '../values/activation.ts';
import type { SiteHit } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { only, type Value } from '../values/values.ts';
import type { Frame } from './frame.ts';

/** That a step on the way to the replacement is missing counts only in a function that also reads the replacement. */
export function isMigrated({ api, change, facts, migrated }: SiteHit, { movingReads }: Activation): boolean {
  return Boolean(migrated) || (leadsToReplacement(facts.absent, change) && api.isReplacementRead(movingReads, change));
}

/** Notes that the function tests for a field. `value` is what it tests, and is empty for `in` and `hasattr`. */
export function noteTest({ activation, statement }: Frame, field: Trail, value: Value): void {
  const reads = only('affected', value).map(({ finding }) => finding);
  activation.tested ??= new Map();
  activation.tested.set(field, { from: statement.start, reads });
}

/** `read` runs where the fields in `facts.absent` are missing. If it is the replacement of one, that one's reads are safe. */
export function noteMovingRead({ activation, facts }: Frame, read: Trail): void {
  activation.movingReads.push(read);
  for (const field of facts.absent) {
    const test = activation.tested?.get(field);
    // A test that reads a missing member in Python raises an error before the fallback is reached.
    if (!test || test.reads.some(({ throws }) => throws)) continue;
    const guarded = activation.findings.filter(
      ({ at, trail, change }) =>
        at.span.start >= test.from && trail === field.parent && change.target.name === field.name,
    );
    for (const finding of [...test.reads, ...guarded]) {
      if (finding.api.isReplacementRead([read], finding.change)) finding.migrated = true;
    }
  }
}

/** A read that raises an error is safe where the handler of that error reads its replacement. */
export function noteRescue(tried: SiteHit[], rescuing: Trail[]): void {
  for (const finding of tried) {
    if (finding.throws && finding.api.isReplacementRead(rescuing, finding.change)) finding.migrated = true;
  }
}
