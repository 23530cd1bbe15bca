// `f(a=1)` and `{"a": 1}` in a request, where `a` is renamed or nested.
import type { Node } from 'web-tree-sitter';
import type { Move, Rewrite } from '../../rewriting/move.ts';
import { type EntryList, type KeyedEntry, type Notation, rewriteParameters } from '../../rewriting/parameters.ts';
import { spanOf } from '../read/nodes.ts';
import { isAttribute, type PythonAccessors } from './accessors.ts';

function entriesOf(holder: Node): KeyedEntry[] {
  return holder.namedChildren
    .filter(({ type }) => type !== 'comment')
    .map((node) => {
      const value = node.childForFieldName('value');
      const key = node.type === 'keyword_argument' ? node.firstChild?.text : /^['"](.*?)['"]\s*:/.exec(node.text)?.[1];
      if (!value || key === undefined) return { ...spanOf(node), value: spanOf(node) };
      const entries = value.type === 'dictionary' ? entriesOf(value) : undefined;
      return { ...spanOf(node), key, value: spanOf(value), entries };
    });
}

/** `names` are the identifiers and strings at the sites. */
export function rewritePythonKeys(names: Map<Move, Node>, accessors: PythonAccessors, text: string): Rewrite[] {
  const lead: EntryList['lead'] = ({ start }, key) => {
    const quote = /['"]/.exec(text.charAt(start))?.[0];
    if (quote) return `${quote}${key}${quote}: `;
    return isAttribute(key) ? `${key}=` : undefined;
  };
  const holders = new Map<number, EntryList>();
  for (const [move, name] of names) {
    const node = name.parent?.parent;
    if (move.site.kind !== 'parameter' || !node || !/^(dictionary|argument_list)$/.test(node.type)) continue;
    const variable = node.parent?.type === 'assignment' ? node.parent.firstChild?.text : undefined;
    const holder: EntryList = holders.get(node.id) ?? { entries: entriesOf(node), moves: new Map(), variable, lead };
    const entry = holder.entries.find(({ start, key }) => start === name.startIndex && key === move.name);
    if (entry) holders.set(node.id, { ...holder, moves: holder.moves.set(entry, move) });
  }
  const notation: Notation = {
    member: (key, value) => `${accessors.quoted(key)}: ${value}`,
    object: (members) => `{${members}}`,
  };
  return [...holders.values()].map((holder) => rewriteParameters(holder, text, notation));
}
