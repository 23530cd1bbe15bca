// What lists, Maps, dictionaries and forms hold.

import { joinAll, only, type Struct, UNKNOWN, type Value } from '../values/values.ts';
import type { Call } from './calls.ts';
import { cellOf } from './frame.ts';
import { elementsOf, fieldValuesOf } from './members.ts';

export function valuesOfPairs(pairs: Value): Value {
  return joinAll(only('list', elementsOf(pairs)).map(({ items }) => items[1] ?? UNKNOWN));
}

/** The values of a list, a Map or a dictionary. */
export function itemsOf(receiver: Value): Value {
  return joinAll(
    receiver.map((atom) => {
      if (atom.kind === 'struct') return fieldValuesOf(atom);
      return atom.kind === 'list' && atom.isMap ? valuesOfPairs([atom]) : elementsOf([atom]);
    }),
  );
}

export function addTo(receiver: Value, value: Value): Value {
  for (const list of only('list', receiver)) {
    // One slot for all that is added, so that a list does not grow with every epoch.
    list.items = [joinAll([...list.items, value])];
  }
  return receiver;
}

export function setField(call: Call, form: Struct): void {
  const [keys, value = UNKNOWN] = [only('constant', call.positional[0]), call.positional[1]];
  if (keys.length === 0) form.open = true;
  for (const key of keys) Object.assign(cellOf(form, String(key.value)), { value, key: key.at, property: call.node });
}
