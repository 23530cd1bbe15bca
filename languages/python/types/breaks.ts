// Which uses the new release answers worse than the old one did. Pure.
import { singularWordsOf } from '../../../text/names.ts';
import type { ReleaseUse } from './application/uses.ts';

export interface BrokenUse {
  use: ReleaseUse;
  isDoubt: boolean;
  behind?: ReleaseUse;
}

/** The same use with the old release. `written` is for code that a patch has added, which has no past. */
export type Counterpart = (use: ReleaseUse) => ReleaseUse | 'written' | undefined;

function judge(use: ReleaseUse, old: ReturnType<Counterpart>): BrokenUse | undefined {
  if (use.certainty === 'never') return undefined;
  const isDoubt = use.certainty === 'perhaps';
  if (old === 'written') return use.outcome === 'broken' ? { use, isDoubt } : undefined;
  if (use.order) {
    const shift = old?.order && shiftedArgument(old.order, use.order);
    if (!shift) return undefined;
    const message = `${use.message} takes \`${shift.after}\` as argument ${shift.index + 1}, where it took \`${shift.before}\`.`;
    return { use: { ...use, message }, isDoubt: isDoubt || shift.mayBeRenamed };
  }
  if (use.form && use.message && old?.form && old.form !== use.form) return { use, isDoubt };
  if (use.outcome === 'fits' || old?.outcome === 'broken') return undefined;
  const hadFit = old?.outcome === 'fits';
  if (use.outcome === 'unsure') return hadFit ? { use, isDoubt: true } : undefined;
  if ((use.needsOldFit && !hadFit) || (use.isOneOption && !old)) return undefined;
  return { use, isDoubt };
}

type Order = NonNullable<ReleaseUse['order']>;

/** A parameter with a new name is the same one, unless either name is found elsewhere in the other signature. */
function shiftedArgument(old: Order, next: Order) {
  const shifts = next.given.flatMap((text, index) => {
    const [before, after] = [old.positional[index], next.positional[index]];
    if (!before || !after || before === after || [before, after].includes('self')) return [];
    return next.names.includes(before) || old.names.includes(after) ? [{ text, index, before, after }] : [];
  });
  // The arguments' own names show whether the code has been changed for the new order already.
  const likeness = (side: 'before' | 'after') =>
    shifts.reduce((sum, shift) => {
      const [words, given] = [singularWordsOf(shift[side]), singularWordsOf(shift.text)];
      return sum + words.filter((word) => given.includes(word)).length / words.length;
    }, 0);
  const [first] = shifts;
  if (!first || likeness('after') > likeness('before')) return undefined;
  // A renamed parameter may keep its old name as a keyword.
  const mayBeRenamed = shifts.every(
    ({ before, after }) => !next.positional.includes(before) && !old.names.includes(after),
  );
  return { ...first, mayBeRenamed };
}

export function brokenUses(uses: ReleaseUse[], counterpart: Counterpart): BrokenUse[] {
  const judged = uses.flatMap((use) => judge(use, counterpart(use)) ?? []);
  const causes = new Map(judged.filter(({ isDoubt }) => !isDoubt).map(({ use }) => [use.key, use]));
  return judged.flatMap((found) => {
    if (!found.use.behind) return found;
    const behind = causes.get(found.use.behind);
    return behind && !found.isDoubt ? { ...found, behind } : [];
  });
}
