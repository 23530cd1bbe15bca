import type { NodeOf } from '../../languages/tree.ts';
import { contentOf, join, type List, newStruct, only, type Struct, textsOf, type Value } from '../values/values.ts';
import { evaluate } from './evaluate.ts';
import { allocate, cellOf, type Frame, homeOf, locate, newScope, scopeWith } from './frame.ts';
import { nameFunctions } from './variables.ts';

export function evaluateObject(frame: Frame, node: NodeOf<'object'>): Value {
  const struct = allocate(frame, node, newStruct);
  const outer = frame.scope;
  if (node.properties.some(({ value }) => value.kind === 'function')) {
    const enclosing = contentOf(scopeWith(outer, 'this')?.variables.fields.get('this'));
    frame.scope = newScope(outer, homeOf(outer));
    cellOf(frame.scope.variables, 'this').value = join(enclosing, [struct]);
  }
  for (const property of node.properties) {
    const value = evaluate(frame, property.value);
    if (!property.key) {
      for (const cell of only('trail', value).length > 0 ? struct.fields.values() : []) cell.isDefault = true;
      spreadInto(struct, value);
      continue;
    }
    const { key } = property;
    const names = key.kind === 'literal' ? [String(key.value)] : textsOf(evaluate(frame, key));
    if (names.length === 0) struct.open = true;
    for (const name of names.length > 0 ? names : ['%any']) {
      Object.assign(cellOf(struct, name), {
        value: asHandler(frame, name, value),
        key: locate(frame, key),
        property,
        isDefault: false,
      });
      nameFunctions(value, name);
    }
  }
  frame.scope = outer;
  return [struct];
}

export function spreadInto(struct: Struct, value: Value): void {
  const sources = value.filter((atom) => atom !== struct && atom.kind !== 'constant' && atom.kind !== 'test');
  if (sources.length === 0 || sources.some(({ kind }) => kind !== 'struct')) struct.open = true;
  struct.spreads = join(struct.spreads, sources);
}

export function evaluateList(frame: Frame, node: NodeOf<'list'>): Value {
  const list = allocate(frame, node, (): List => ({ kind: 'list', items: [] }));
  const items = node.items.map((item) => evaluate(frame, item));
  // An entry of a Map of handlers.
  const [key] = items.length === 2 ? textsOf(items[0]) : [];
  for (const [index, item] of items.entries()) list.items[index] = key ? asHandler(frame, key, item) : item;
  return [list];
}

/** Functions kept under an event type's name run for that event only. */
export function asHandler(frame: Frame, key: string, value: Value): Value {
  if (!value.some(({ kind }) => kind === 'closure' || kind === 'unread')) return value;
  if (!frame.program.contracts.isEventType(key)) return value;
  registerFor([key], value);
  return value.map((atom) => (atom.kind === 'closure' || atom.kind === 'unread' ? { ...atom, events: [key] } : atom));
}

export function registerFor(events: string[], handlers: Value): void {
  for (const { definition } of only('closure', handlers)) {
    definition.events = [...new Set([...(definition.events ?? []), ...events])];
  }
}
