// Code that tries the old field first, and reads the replacement where that is missing, is migrated too.
import type { Frame } from './frame.ts';
import type { Trail } from './trail.ts';
import { only, type Value } from './values.ts';

/** Notes that the function tests for a field. `value` is what it tests, and is empty for `in` and `hasattr`. */
export function noteTest({ activation, statement }: Frame, field: Trail, value: Value): void {
  const reads = only('affected', value).map(({ finding }) => finding);
  activation.tested ??= new Map();
  activation.tested.set(field, { from: statement.start, reads });
}

/** `read` runs where the fields in `facts.absent` are missing. If it is the replacement of one, that one's reads are safe. */
export function excuseOldReads({ activation, facts, program }: Frame, read: Trail): void {
  for (const field of facts.absent) {
    const test = activation.tested?.get(field);
    // A test that reads a missing member in Python raises an error before the fallback is reached.
    if (!test || test.reads.some(({ throws }) => throws)) continue;
    const guarded = activation.findings.filter(
      ({ at, trail, change }) =>
        at.span.start >= test.from && trail === field.parent && change.target.name === field.name,
    );
    for (const finding of [...test.reads, ...guarded]) {
      if (program.contracts.replaces([read], finding)) finding.migrated = true;
    }
  }
}
