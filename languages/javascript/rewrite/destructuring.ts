// `{ a, b }` in a declaration, a parameter or a loop, where `b` has moved. It leaves the pattern for a line of its own,
// or, where it cannot, is put back into what the pattern is given.
import type { Node } from 'oxc-parser';
import { camelCase } from '../../../text/names.ts';
import { applyEdits, type Edit, indentAt, insertion, replacing } from '../../rewriting/edits.ts';
import { isFixedKey, type Move, type Rewrite } from '../../rewriting/move.ts';
import { bare, isFunctionNode, isPure } from '../run/syntax.ts';
import type { ScriptAccessors } from './accessors.ts';
import type { ScriptFile } from './file.ts';

type Pattern = Extract<Node, { type: 'ObjectPattern' }>;
type Taken = Map<Node, Move>;

/** Where new declarations can use what the pattern was given. */
type Room = (declarators: string[]) => Edit[];

const statements = (file: ScriptFile, keyword: string, declarators: string[]) =>
  declarators.map((declarator) => `${keyword} ${declarator}${file.semicolon}`);

function atTopOf(file: ScriptFile, owner: Node, body: Node, keyword: string): Room {
  const outer = indentAt(file.text, owner.start);
  const inner = `\n${outer}${file.indent}`;
  const [opening, closing] = isFunctionNode(owner) ? ['return ', file.semicolon] : ['', ''];
  return (declarators) => {
    const lines = inner + statements(file, keyword, declarators).join(inner);
    if (body.type === 'BlockStatement') return [insertion(body.start + 1, lines)];
    return [insertion(body.start, `{${lines}${inner}${opening}`), insertion(body.end, `${closing}\n${outer}}`)];
  };
}

function roomFor(file: ScriptFile, pattern: Pattern, above: Node[]): Room | undefined {
  const at = above.findIndex(
    (node) => isFunctionNode(node) || /^(VariableDeclaration|AssignmentExpression)$/.test(node.type),
  );
  const [owner, parent] = above.slice(at);
  if (owner && isFunctionNode(owner)) {
    const names = file.textOf(pattern).match(/\w+/g) ?? [];
    const assignment = new RegExp(`(?<![.\\w])(${names.join('|')})( ([-+*/%]|\\?\\?|\\|\\|)?= |\\+\\+|--)`);
    const { body } = owner;
    return body ? atTopOf(file, owner, body, assignment.test(file.textOf(body)) ? 'let' : 'const') : undefined;
  }
  if (owner?.type !== 'VariableDeclaration' || parent?.type === 'ExportNamedDeclaration') return undefined;
  if (parent?.type === 'ForOfStatement') return atTopOf(file, parent, parent.body, owner.kind);
  const own = above[at - 1] ?? owner;
  // A later declarator may use what this one binds.
  if (own !== owner.declarations.at(-1) || parent?.type === 'ForStatement')
    return (declarators) => [insertion(own.end, `, ${declarators.join(', ')}`)];
  const lineBreak = `\n${indentAt(file.text, owner.start)}`;
  return (declarators) => [insertion(owner.end, lineBreak + statements(file, owner.kind, declarators).join(lineBreak))];
}

/** What left the pattern would turn up in its rest, or come too late for a default that uses it. */
function mustStay({ properties }: Pattern, taken: Taken): boolean {
  return properties.some(
    (property) =>
      property.type === 'RestElement' ||
      (!taken.has(property) && property.value.type === 'AssignmentPattern' && property.value.right.type !== 'Literal'),
  );
}

/** The pattern's text without the taken properties, laid out as it was. Empty where none is left. */
function without(pattern: Pattern, braces: string, taken: Taken): string {
  const properties: Node[] = pattern.properties;
  const lastKept = properties.findLast((property) => !taken.has(property));
  if (!lastKept) return '';
  const spans = properties.flatMap((property, at) =>
    taken.has(property) && property.start < lastKept.start ? [[property.start, properties[at + 1]?.start]] : [],
  );
  const cuts = [...spans, [lastKept.end, properties.at(-1)?.end]].map(([start = 0, end = start]) => ({
    start: start - pattern.start,
    end: end - pattern.start,
    text: '',
  }));
  return applyEdits(braces, cuts) ?? braces;
}

function binding(file: ScriptFile, property: Node, move: Move, read: string): string {
  const value = property.type === 'Property' ? property.value : property;
  if (value.type !== 'AssignmentPattern') return `${file.textOf(value)} = ${read}`;
  const mayBeNull = move.was?.variants.some(({ type }) => type === 'null') ?? true;
  const isSimple = /^(Literal|Identifier|(Member|Call|Array|Object)Expression)$/.test(value.right.type);
  // A default applies to undefined alone, and `??` to null too.
  if (mayBeNull || !isSimple) return `[${file.textOf(value)}] = [${read}]`;
  return `${file.textOf(value.left)} = ${read} ?? ${file.textOf(value.right)}`;
}

function rewritePattern(file: ScriptFile, nodes: Node[], taken: Taken, accessors: ScriptAccessors): Edit[] | undefined {
  const [pattern, ...above] = nodes;
  const [first] = taken.values();
  if (pattern?.type !== 'ObjectPattern' || !first) return undefined;
  const completed = (holder: string) => accessors.completed([...taken.values()], holder);
  const [parent] = above;
  const declarator = parent?.type === 'VariableDeclarator' ? parent : undefined;
  const source = parent?.type === 'AssignmentExpression' ? parent.right : declarator?.init;
  const room = roomFor(file, pattern, above);
  const stays = mustStay(pattern, taken);
  if ((stays || !room) && source && isPure(source))
    return [replacing(bare(source), completed(file.textOf(bare(source))))];
  if (!room) return undefined;

  const annotated: Node | null | undefined = pattern.typeAnnotation;
  const braces = file.text.slice(pattern.start, annotated?.start ?? pattern.end).trimEnd();
  const span = { start: pattern.start, end: pattern.start + braces.length };
  const kept = without(pattern, braces, taken);
  const given = source?.type === 'Identifier' ? source.name : undefined;
  const names = [first.noun, `${file.source.provider.replace(/\W/g, '_').replace(/^\d+/, '')}_${first.noun}`];
  const holder = given ?? file.declare(names.map(camelCase), above);
  const bindings = [...taken]
    .reverse()
    .map(([property, move]) => binding(file, property, move, accessors.read(move, holder)));
  // With nothing left of the pattern, the first binding takes its declarator's place.
  if (declarator && given && !kept) {
    const [head = '', ...others] = bindings;
    return [replacing(declarator, head), ...(others.length > 0 ? room(others) : [])];
  }
  const apart = [...(kept && !given ? [`${kept} = ${holder}`] : []), ...bindings];
  const edits = [replacing(span, given ? kept : holder), ...room(stays ? [`${braces} = ${completed(holder)}`] : apart)];
  // A line that was broken after `=` for the pattern's length has room again.
  const value = given || annotated ? undefined : source;
  return value ? [...edits, { start: span.end, end: value.start, text: ' = ' }] : edits;
}

export function rewriteDestructuring(file: ScriptFile, moves: Move[], accessors: ScriptAccessors): Rewrite {
  const patterns = new Map<Node, { nodes: Node[]; taken: Taken }>();
  for (const move of moves) {
    const around = file.around(move);
    const [property, ...nodes] = around.slice(around.findIndex(({ type }) => type === 'Property'));
    const [pattern] = nodes;
    if (property?.type !== 'Property' || !pattern) continue;
    if (property.computed && !isFixedKey(file.textOf(property.key), move, file.text)) continue;
    const entry = patterns.get(pattern) ?? { nodes, taken: new Map() };
    patterns.set(pattern, entry);
    entry.taken.set(property, move);
  }
  const rewrite: Rewrite = { edits: [], done: [] };
  for (const { nodes, taken } of patterns.values()) {
    const edits = rewritePattern(file, nodes, taken, accessors);
    rewrite.edits.push(...(edits ?? []));
    if (edits) rewrite.done.push(...taken.values());
  }
  return rewrite;
}
