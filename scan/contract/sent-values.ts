import type { Change } from '../../schema/changespec.ts';
import { only, type Value } from '../values/values.ts';
import { effectOf } from './changes.ts';

/** A changed type is held against a field only where what is sent is seen not to fit. */
export function isWrong(change: Change, value: Value): boolean {
  const effect = effectOf(change);
  const after = change.after ?? '';
  if (effect === 'gone') return true;
  if (effect === 'restricted')
    return (
      after.includes('"') &&
      !after.includes('…') &&
      only('constant', value).some(
        (sent) => typeof sent.value === 'string' && !sent.value.includes('{}') && !after.includes(`"${sent.value}"`),
      )
    );
  if (effect !== 'retyped') return false;
  const spellings = {
    string: /string|"/,
    number: /number|integer|(?:^|\| )-?\d/,
    boolean: /boolean|true|false/,
    list: /\[\]|array/i,
  };
  return value.some((atom) => {
    const kind = atom.kind === 'constant' ? typeof atom.value : atom.kind;
    return Object.entries(spellings).some(([name, pattern]) => name === kind && !pattern.test(after));
  });
}
