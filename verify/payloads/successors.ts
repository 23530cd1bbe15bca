import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { isWithdrawn } from './targets.ts';

/** The change with the replacement to use: a retired value's successor may have been retired in its turn. */
export function withLastSuccessor(change: Change, { changes }: ChangeSpec): Change {
  const { kind, member } = change.target;
  const passed = new Set<Change>();
  let { replacement } = change;
  for (let next = kind === 'value' ? change : undefined; next?.replacement && !passed.has(next); ) {
    passed.add(next);
    ({ replacement } = next);
    const { path } = next.replacement;
    next = changes.find(
      (other) =>
        isWithdrawn(other) &&
        other.target.kind === kind &&
        other.target.member === member &&
        other.target.name === path,
    );
  }
  return { ...change, replacement };
}
