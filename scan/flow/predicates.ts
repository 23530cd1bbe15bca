// Functions that vouch for an argument's type, as `(value): value is T` does.
import type { Node } from '../../languages/tree.ts';
import { both, type Facts, NO_FACTS } from '../values/facts.ts';
import { type Closure, contentOf, join, joinAll, only, structOf, UNKNOWN, type Value } from '../values/values.ts';
import type { Call } from './calls.ts';
import { applyType } from './casts.ts';
import { type Frame, scopeWith } from './frame.ts';
import { outcomesOf } from './guards.ts';
import { overwrite } from './variables.ts';

/** `value` once it has passed one of these functions. Unknown unless that shows it to be a provider's. */
export function vouchedFor(frame: Frame, functions: Value | undefined, value: Value): Value {
  const typed = only('closure', functions).map(({ definition: { node, module, scope } }) =>
    node.predicate ? applyType({ ...frame, module, scope }, value, node.predicate.type) : value,
  );
  return joinAll(typed.filter((narrow) => narrow !== value && frame.program.matters(narrow, false)));
}

/** Adds to a call's `result` what it tells of the argument. */
export function withNarrowing({ frame, node, positional }: Call, callee: Closure, result: Value): Value {
  const { predicate } = callee.definition.node;
  const argument = predicate && node.args[predicate.index];
  if (!argument) return result;
  const value = vouchedFor(frame, [callee], positional[predicate.index] ?? UNKNOWN);
  const narrowed = value.length > 0 ? variablesOf(frame, argument, value) : [];
  if (narrowed.length === 0) return result;
  if (predicate.asserts) {
    for (const { cell, value } of narrowed) overwrite(frame, cell, value);
    return result;
  }
  const test = outcomesOf(frame, result);
  return [...only('affected', result), { ...test, whenTrue: both(test.whenTrue, { ...NO_FACTS, narrowed }) }];
}

/** The variable that `place` is, or is a member of, as it would be with `value` there. */
function variablesOf(frame: Frame, place: Node, value: Value, isPart = false): NonNullable<Facts['narrowed']> {
  if (place.kind === 'member' && place.key.kind === 'literal')
    return variablesOf(frame, place.object, structOf(String(place.key.value), value), true);
  const cell = place.kind === 'name' && scopeWith(frame.scope, place.name)?.variables.fields.get(place.name);
  return cell ? [{ cell, value: isPart ? join(contentOf(cell), value) : value }] : [];
}
