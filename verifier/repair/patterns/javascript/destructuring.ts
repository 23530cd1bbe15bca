// `{ a, b }` in a declaration, a parameter or a loop, where `b` has moved. It leaves the pattern for a line of its own.
import type { Node } from 'oxc-parser';
import { isFunction } from '../../../harness/javascript/syntax.ts';
import { applyEdits, camelCase, type Edit, indentAt, insertion, replacing } from '../edits.ts';
import type { Move, Rewrite } from '../move.ts';
import { type Accessors, eitherPlace } from './accessors.ts';
import type { ScriptFile } from './file.ts';

type Pattern = Extract<Node, { type: 'ObjectPattern' }>;
type Taken = Map<Node, Move>;

/** Where new declarations can use what the pattern was given. */
interface Room {
  keyword: string;
  add(lines: string[]): Edit[];
}

function atTopOf(file: ScriptFile, owner: Node, body: Node): Room['add'] {
  const outer = indentAt(file.text, owner.start);
  const inner = `\n${outer}${file.indent}`;
  if (body.type === 'BlockStatement') return (lines) => [insertion(body.start + 1, inner + lines.join(inner))];
  const [opening, closing] = isFunction(owner) ? ['return ', file.semicolon] : ['', ''];
  return (lines) => [
    insertion(body.start, `{${inner}${[...lines, opening].join(inner)}`),
    insertion(body.end, `${closing}\n${outer}}`),
  ];
}

function roomFor(file: ScriptFile, above: Node[]): Room | undefined {
  const at = above.findIndex(
    (node) => isFunction(node) || /^(VariableDeclaration|AssignmentExpression)$/.test(node.type),
  );
  const [owner, parent] = above.slice(at);
  if (owner && isFunction(owner))
    return owner.body ? { keyword: 'const', add: atTopOf(file, owner, owner.body) } : undefined;
  if (owner?.type !== 'VariableDeclaration' || parent?.type === 'ExportNamedDeclaration') return undefined;
  if (parent?.type === 'ForOfStatement') return { keyword: owner.kind, add: atTopOf(file, parent, parent.body) };
  const lineBreak = `\n${indentAt(file.text, owner.start)}`;
  return { keyword: owner.kind, add: (lines) => [insertion(owner.end, lineBreak + lines.join(lineBreak))] };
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

function rewritePattern(file: ScriptFile, nodes: Node[], taken: Taken, accessors: Accessors): Edit[] | undefined {
  const [pattern, ...above] = nodes;
  const [first] = taken.values();
  const room = roomFor(file, above);
  // What leaves the pattern would turn up in its rest.
  if (pattern?.type !== 'ObjectPattern' || !room || !first || pattern.properties.at(-1)?.type === 'RestElement')
    return undefined;
  const annotated: Node | null | undefined = pattern.typeAnnotation;
  const braces = file.text.slice(pattern.start, annotated?.start ?? pattern.end).trimEnd();
  const span = { start: pattern.start, end: pattern.start + braces.length };
  const kept = without(pattern, braces, taken);
  const [parent] = above;
  const declarator = parent?.type === 'VariableDeclarator' ? parent : undefined;
  const given = declarator?.init?.type === 'Identifier' ? declarator.init.name : undefined;
  const names = [first.noun, `${file.source.provider.replace(/\W/g, '_').replace(/^\d+/, '')}_${first.noun}`];
  const holder = given ?? file.declare(names.map(camelCase), above);
  const bindings = [...taken].reverse().map(([property, move]) => {
    const read = file.isTyped ? `${accessors.nameFor(move)}(${holder})` : eitherPlace(file, move, holder, false);
    return binding(file, property, move, read);
  });
  const lines = [...(kept && !given ? [`${kept} = ${holder}`] : []), ...bindings];
  // With nothing left of the pattern, the bindings take its declarator's place.
  if (declarator && given && !kept)
    return [
      replacing(
        declarator,
        bindings.join(`${file.semicolon}\n${indentAt(file.text, declarator.start)}${room.keyword} `),
      ),
    ];
  const edits = [
    replacing(span, given ? kept : holder),
    ...room.add(lines.map((line) => `${room.keyword} ${line}${file.semicolon}`)),
  ];
  // A line that was broken after `=` for the pattern's length has room again.
  const value = given || annotated ? undefined : declarator?.init;
  return value ? [...edits, { start: span.end, end: value.start, text: ' = ' }] : edits;
}

export function rewriteDestructuring(file: ScriptFile, moves: Move[], accessors: Accessors): Rewrite {
  const patterns = new Map<Node, { nodes: Node[]; taken: Taken }>();
  for (const move of moves) {
    const around = file.around(move);
    const [property, ...nodes] = around.slice(around.findIndex(({ type }) => type === 'Property'));
    const [pattern] = nodes;
    if (!property || !pattern) continue;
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
