import type { Node } from 'web-tree-sitter';
import { pythonParser, withTree } from '../../../diff/sdk/python/parser.ts';
import type { SiteKind } from '../../places.ts';
import { appending, type Edit, insertion, replacing } from '../../rewriting/edits.ts';
import { echoesOf, inString, type Move, type Rewrite, type SourceText } from '../../rewriting/move.ts';
import { isReadBack } from '../../rewriting/parameters.ts';
import { closest, namedChildrenOf, spanOf } from '../read/nodes.ts';
import { isAttribute, PythonAccessors } from './accessors.ts';
import { rewritePythonKeys } from './parameters.ts';
import { rewriteRead } from './reads.ts';

/** `name` is the identifier or the string at the site. */
type Pattern = (name: Node, move: Move, accessors: PythonAccessors, text: string, moves: Move[]) => Edit[] | undefined;

const renameMethod: Pattern = (name, move) => {
  const isMember = name.parent?.type === 'attribute' && name.parent.lastChild?.equals(name);
  const isPath = move.to.split('.').every(isAttribute);
  return isMember && isPath && name.text === move.name ? [replacing(spanOf(name), move.to)] : undefined;
};

function importFromPackage(statement: Node, { name, to, exports }: Move): Edit[] | undefined {
  const module = statement.childForFieldName('module_name');
  const names = statement.childrenForFieldName('name').map((node) => (node.childForFieldName('name') ?? node).text);
  const hasAll = names.length > 0 && names.every((imported) => exports?.includes(imported));
  return module?.text === name && hasAll ? [replacing(spanOf(module), to)] : undefined;
}

/** The local name stays, so that no use of it changes. */
const renameImport: Pattern = (name, move) => {
  const statement = closest(name, /^import_from_statement$/);
  if (statement && move.exports) return importFromPackage(statement, move);
  if (!statement || name.text !== move.name || !isAttribute(move.to)) return undefined;
  return [replacing(spanOf(name), closest(name, /^aliased_import$/) ? move.to : `${move.to} as ${move.name}`)];
};

const passDefault: Pattern = (name, move, accessors, text) => {
  const list = closest(name, /^call$/)?.childForFieldName('arguments');
  const last = namedChildrenOf(list).at(-1);
  const constant = { true: 'True', false: 'False' }[move.to];
  const keyword = `${move.name}=${constant ?? move.to.replace(/^"(.*)"$/, (_, value) => accessors.quoted(value))}`;
  if (list?.type !== 'argument_list') return undefined;
  return [last ? appending(text, spanOf(last), keyword) : insertion(list.startIndex + 1, keyword)];
};

/** `a["b"] = c`. In a new object it would overwrite what other lines put there, so only a new name will do. */
const renameParameter: Pattern = (name, move, _, text) => {
  const isKey = name.parent?.type === 'subscript' && name.text.slice(1, -1) === move.name && move.steps.length === 1;
  const isRead = isReadBack(name.parent?.firstChild?.text, move, text);
  return isKey && !isRead ? [replacing(move.site.name, move.to)] : inString(move, text);
};

/** Makes a comparison or a `case` with the old value accept the new one too. */
function acceptBoth(literal: Node, move: Move): Edit[] | undefined {
  const { parent } = literal;
  const next = literal.text.replace(move.name, move.to);
  if (/^(case|union)_pattern$/.test(parent?.type ?? '')) return [insertion(literal.endIndex, ` | ${next}`)];
  const [left, operator, right] =
    parent?.type === 'comparison_operator' && parent.childCount === 3 ? parent.children : [];
  if (!left || !right || !/^[=!]=$/.test(operator?.text ?? '')) return undefined;
  const other = left.equals(literal) ? right : left;
  const test = ` ${operator?.text === '==' ? 'in' : 'not in'} (${literal.text}, ${next})`;
  return [
    { start: left.startIndex, end: other.startIndex, text: '' },
    { start: other.endIndex, end: right.endIndex, text: test },
  ];
}

/** A value that is sent is replaced. A test for it, or for one that arrives, comes to accept both. */
const replaceValue: Pattern = (literal, move, _, text, moves) => {
  const isSent = move.site.change.target.direction !== 'response';
  const inList = /^(tuple|list|set)$/.test(literal.parent?.type ?? '')
    ? [insertion(literal.endIndex, `, ${literal.text.replace(move.name, move.to)}`)]
    : undefined;
  const edits = acceptBoth(literal, move) ?? (isSent ? inString(move, text) : inList);
  const echoes = echoesOf(move, moves, text).flatMap(
    (offset) => closest(literal.tree.rootNode.descendantForIndex(offset), /^string$/) ?? [],
  );
  return edits && [...edits, ...echoes.flatMap((echo) => acceptBoth(echo, move) ?? [])];
};

const PATTERNS: Partial<Record<SiteKind, Pattern>> = {
  read: rewriteRead,
  call: renameMethod,
  import: renameImport,
  parameter: renameParameter,
  value: replaceValue,
};

/** Before the top-level statement that first needs them, and above the comments that belong to it. */
function declaring(root: Node, declarations: string[], firstUse: number, text: string): Edit[] {
  if (declarations.length === 0) return [];
  let statement = root.children.find((child) => child.endIndex > firstUse);
  const isAttached = (comment?: Node | null) =>
    comment?.type === 'comment' &&
    comment.startPosition.column === 0 &&
    comment.startPosition.row > 1 &&
    comment.endPosition.row + 1 === statement?.startPosition.row;
  while (isAttached(statement?.previousSibling)) statement = statement?.previousSibling ?? undefined;
  const at = statement?.startIndex ?? 0;
  const breaks = at === 0 ? 3 : (/\s*$/.exec(text.slice(Math.max(0, at - 20), at))?.[0].split('\n').length ?? 1) - 1;
  return [insertion(at, `${'\n'.repeat(Math.max(0, 3 - breaks))}${declarations.join('\n\n\n')}\n\n\n`)];
}

function rewrite(root: Node, source: SourceText, moves: Move[], dictionaries: boolean): Rewrite {
  const accessors = new PythonAccessors(source, dictionaries);
  const names = new Map(
    moves.flatMap((move) => {
      const { start, end } = move.site.name;
      const name = closest(root.descendantForIndex(start, end), /^(identifier|dotted_name|string)$/);
      return name ? [[move, name] as const] : [];
    }),
  );
  const parts = [...names].flatMap(([move, name]): Rewrite[] => {
    const edits = (move.isDefault ? passDefault : PATTERNS[move.site.kind])?.(
      name,
      move,
      accessors,
      source.text,
      moves,
    );
    return edits ? [{ edits, done: [move] }] : [];
  });
  parts.push(...rewritePythonKeys(names, accessors, source.text));
  const done = parts.flatMap((part) => part.done);
  // Two reads may share one presence test.
  const edits = new Map(parts.flatMap((part) => part.edits).map((edit) => [JSON.stringify(edit), edit]));
  const firstUse = Math.min(...done.filter(({ site }) => site.kind === 'read').map(({ site }) => site.name.start));
  return { edits: [...declaring(root, accessors.declarations, firstUse, source.text), ...edits.values()], done };
}

/** First for an SDK whose objects are dictionaries, and then for one whose objects have attributes only. */
export async function rewritePython(source: SourceText, moves: Move[]): Promise<Rewrite[]> {
  return withTree(await pythonParser(), source.text, (root) =>
    [true, false].map((dictionaries) => rewrite(root, source, moves, dictionaries)),
  );
}
