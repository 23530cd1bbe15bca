// `{ a: 1 }` in a request, where `a` is renamed or nested.
import type { Node } from 'oxc-parser';
import type { Move, Rewrite } from '../../rewriting/move.ts';
import { type EntryList, type KeyedEntry, type Notation, rewriteParameters } from '../../rewriting/parameters.ts';
import { bare, nameOf } from '../run/syntax.ts';
import type { ScriptFile } from './file.ts';

function entriesOf(wrapped: Node): KeyedEntry[] | undefined {
  const node = bare(wrapped);
  if (node.type !== 'ObjectExpression') return undefined;
  return node.properties.map((property) => {
    const { start, end } = property;
    if (property.type !== 'Property' || property.computed) return { start, end, value: property };
    return { start, end, key: nameOf(property.key), value: property.value, entries: entriesOf(property.value) };
  });
}

export function rewriteKeys(file: ScriptFile, moves: Move[]): Rewrite[] {
  const lead: EntryList['lead'] = ({ start }, key) => {
    const quote = /['"]/.exec(file.text.charAt(start))?.[0];
    return `${quote ? quote + key + quote : file.key(key)}: `;
  };
  const holders = new Map<Node, EntryList>();
  for (const move of moves) {
    const [, property, object, ...above] = file.around(move);
    if (property?.type !== 'Property' || property.key.end < move.site.name.end || !object) continue;
    const owner = above.find((node) => bare(node) !== object);
    const variable = owner?.type === 'VariableDeclarator' ? nameOf(owner.id) : undefined;
    const holder: EntryList = holders.get(object) ?? {
      entries: entriesOf(object) ?? [],
      moves: new Map(),
      variable,
      lead,
    };
    const entry = holder.entries.find(({ start, key }) => start === property.start && key !== undefined);
    if (entry) holders.set(object, { ...holder, moves: holder.moves.set(entry, move) });
  }
  const notation: Notation = {
    member: (key, value) => (key === value ? key : `${file.key(key)}: ${value}`),
    object: (members) => `{ ${members} }`,
  };
  return [...holders.values()].map((holder) => rewriteParameters(holder, file.text, notation));
}
