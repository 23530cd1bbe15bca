// Python's `itemgetter` and `attrgetter`, which name a member in one place and read it in another.

import type { Trail } from '../values/trail.ts';
import { listOf, only, UNKNOWN, type Value } from '../values/values.ts';
import type { Call } from './calls.ts';
import { memberOf, readByValue } from './members.ts';

export function isGetter({ step, parent }: Trail): boolean {
  return step.kind === 'call' && parent?.parent?.name === 'operator' && /^(item|attr)getter$/.test(parent.name ?? '');
}

/** Undefined unless `callee` is such a getter. The site is where it names the member. */
export function callGetter({ frame, positional: [object = UNKNOWN] }: Call, callee: Trail): Value | undefined {
  const { step, parent } = callee;
  if (step.kind !== 'call' || !isGetter(callee)) return undefined;
  const { span } = step.at;
  const values = step.given.positional.map((key) => {
    const [name] = only('constant', key);
    const at = name?.at.file === step.at.file ? name.at : step.at;
    const site = { at, expression: span, whole: span, style: 'get' as const, throws: true, facts: frame.facts };
    const path = parent?.name === 'attrgetter' ? String(name?.value).split('.') : [];
    return path.length > 1
      ? path.reduce((value, part) => memberOf(frame, value, part, site), object)
      : readByValue(frame, object, key, site);
  });
  return values.length === 1 ? values[0] : listOf(...values);
}
