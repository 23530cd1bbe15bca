// Subscripting a value, iterating over it, and entering it with `with`.
import type { Span } from '../../../places.ts';
import { accessEach, brokenOutcome, LOST_VALUES, type OptionAccess, USE_FITS } from './access.ts';
import type { BodyFrame, Checking } from './frame.ts';
import { itemOfLostResult } from './lost-results.ts';
import { ANYTHING, behindUse, type Held } from './values.ts';

/** `key` is undefined where it is not a string that is written out. */
export function readItem(frame: BodyFrame, subject: Held[], span: Span, key: string | undefined): Held[] {
  const { members } = frame.checking;
  const { release } = members;
  return accessEach(frame, subject, [span, 'item', key ?? ''], (value): OptionAccess => {
    if (value.kind === 'lost')
      return { values: [{ kind: 'lost', field: key }], outcome: key ? itemOfLostResult(members, key) : undefined };
    if (value.kind === 'class') return { values: [value] };
    if (value.kind !== 'instance') return itemsOfCollection(value);
    const { name } = value.type;
    if (release.lineageOf(value.type).flavour === 'dictionary') {
      if (!key) return { values: ANYTHING, outcome: USE_FITS };
      const lack = `In ${release.label}, the dictionary \`${name}\` has no key \`${key}\``;
      const declared = members.ofObject(value, /^\w+$/.test(key) ? key : '_');
      return declared.is === 'present'
        ? { values: declared.values, outcome: USE_FITS }
        : { values: ANYTHING, outcome: { outcome: 'unsure', message: `${lack}.` } };
    }
    if (members.ofObject(value, '__getitem__').is !== 'absent') return { values: ANYTHING, outcome: USE_FITS };
    const field = key && /^\w+$/.test(key) ? members.ofObject(value, key) : undefined;
    const isField = key !== undefined && field?.is === 'present';
    const message = `In ${release.label}, this is a \`${name}\`, which is not subscriptable.`;
    const outcome = brokenOutcome(message, { entity: value.type, suggestions: () => (isField ? [key] : []) });
    return { values: isField ? field.values : LOST_VALUES, outcome };
  });
}

function itemsOfCollection(value: Held): OptionAccess {
  if (value.kind === 'sequence' || value.kind === 'mapping') return { values: value.of, outcome: USE_FITS };
  if (value.kind === 'container') return { values: value.own.slots.get('items') ?? [] };
  return { values: value.kind === 'release-test' ? [value] : value.kind === 'lost' ? LOST_VALUES : ANYTHING };
}

export function readElements(frame: BodyFrame, subject: Held[], span: Span, isAsync: boolean): Held[] {
  const { members } = frame.checking;
  return accessEach(frame, subject, [span, 'iteration', ''], (value): OptionAccess => {
    if (value.kind === 'mapping') return { values: ANYTHING, outcome: USE_FITS };
    if (value.kind !== 'instance') return itemsOfCollection(value);
    const names = isAsync ? ['__aiter__'] : ['__iter__', '__getitem__'];
    if (names.every((name) => members.ofObject(value, name).is === 'absent')) {
      const message = `In ${members.release.label}, this is a \`${value.type.name}\`, which \`${isAsync ? 'async for' : 'for'}\` cannot take items from.`;
      return { values: LOST_VALUES, outcome: brokenOutcome(message, { entity: value.type }) };
    }
    const method = members.methodOf(value, names[0] ?? '');
    const items = (method ? members.resultOf(method) : []).flatMap((result) =>
      result.kind === 'sequence' ? result.of : [],
    );
    return { values: items.length > 0 ? items : ANYTHING, outcome: USE_FITS };
  });
}

/** What `with value as name` binds. */
export function enteredValues({ members }: Checking, subject: Held[]): Held[] {
  return subject.flatMap((value): Held[] => {
    if (value.kind !== 'instance') return value.kind === 'own-instance' || value.kind === 'lost' ? [value] : ANYTHING;
    const method = members.methodOf(value, '__enter__') ?? members.methodOf(value, '__aenter__');
    return method ? behindUse(value.behind, members.resultOf(method)) : ANYTHING;
  });
}
