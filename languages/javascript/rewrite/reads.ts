// `a.b`, `a?.b` and `a["b"]`, where `b` has moved.
import type { Node } from 'oxc-parser';
import { camelCase } from '../../../text/names.ts';
import { type Edit, indentAt, insertion, replacing } from '../../rewriting/edits.ts';
import { isFixedKey, type Move, RESERVED, type Rewrite } from '../../rewriting/move.ts';
import { bare, isFunctionNode, isPure, nodesAt } from '../run/syntax.ts';
import { eitherPlace, plainPath, type ScriptAccessors, writtenTypeOf } from './accessors.ts';
import type { ScriptFile } from './file.ts';

type MemberNode = Extract<Node, { type: 'MemberExpression' }>;

interface Read {
  move: Move;
  member: MemberNode;
  /** The nodes around the member, innermost first. */
  above: Node[];
  /** The chain may stop before it. */
  optional: boolean;
}

/** Where `a ?? b` needs no parentheses, unless it is being called. */
const ROOMY =
  /^(VariableDeclarator|Property|TemplateLiteral|JSXExpressionContainer|(Return|If)Statement|(Call|New|Array|Assignment|Conditional|Parenthesized|ArrowFunction)Expression)$/;

function mayStop(node: Node): boolean {
  if (node.type === 'MemberExpression') return node.optional || mayStop(node.object);
  if (node.type === 'CallExpression') return node.optional || mayStop(node.callee);
  return node.type === 'TSNonNullExpression' && mayStop(node.expression);
}

function isWritten(member: Node, parent: Node | undefined): boolean {
  return (
    (parent?.type === 'AssignmentExpression' && parent.left === member) ||
    parent?.type === 'UpdateExpression' ||
    (parent?.type === 'UnaryExpression' && parent.operator === 'delete')
  );
}

function readOf(file: ScriptFile, move: Move): Read | undefined {
  const nodes = file.around(move);
  const at = nodes.findIndex(({ type }) => type === 'MemberExpression');
  const [member, ...outer] = nodes.slice(at);
  if (member?.type !== 'MemberExpression' || member.property.start > move.site.name.start) return undefined;
  if (member.computed && !isFixedKey(file.textOf(member.property), move, file.text)) return undefined;
  const above = outer.filter(({ type }) => type !== 'ChainExpression');
  return isWritten(member, above[0]) ? undefined : { move, member, above, optional: mayStop(member) };
}

/** Whether only its truth matters. */
function isTested({ member, above: [parent] }: Read): boolean {
  if (parent?.type === 'LogicalExpression') return parent.operator !== '??' && parent.left.start === member.start;
  if (parent?.type === 'UnaryExpression') return parent.operator === '!';
  return parent !== undefined && 'test' in parent && parent.test?.start === member.start;
}

function inPlace({ member, above: [parent] }: Read, expression: string, alsoRoomy = false): Edit {
  const isCalled = parent !== undefined && 'callee' in parent && parent.callee.start === member.start;
  const isRoomy = alsoRoomy || (ROOMY.test(parent?.type ?? '') && !isCalled);
  return replacing(member, isRoomy ? expression : `(${expression})`);
}

/** The rewrite ends the optional chain, so the link after it must stop by itself. */
function continuation({ member, above: [parent], optional }: Read): Edit[] {
  if (!optional || parent?.type !== 'MemberExpression' || parent.object !== member || parent.optional) return [];
  return [parent.computed ? insertion(member.end, '?.') : insertion(parent.property.start - 1, '?')];
}

function rootOf(file: ScriptFile, { member }: Read): string {
  return /\w+/.exec(file.textOf(member.object))?.[0] ?? '';
}

/** Where the receiver's variable is declared, as far as a look at the enclosing blocks and parameters tells. */
function scopeOf(file: ScriptFile, read: Read): Node {
  const isRoot = new RegExp(`\\b${rootOf(file, read)}\\b`);
  const bindingsOf = (node: Node): Node[] => {
    if (isFunctionNode(node)) return node.params;
    const statements = node.type === 'BlockStatement' ? node.body : node.type === 'SwitchCase' ? node.consequent : [];
    return statements.flatMap((held) =>
      held.type === 'VariableDeclaration' ? held.declarations.map(({ id }) => id) : [],
    );
  };
  const declaring = read.above.find((node) => bindingsOf(node).some((binding) => isRoot.test(file.textOf(binding))));
  return declaring ?? read.above.findLast(isFunctionNode) ?? file.program;
}

/** The line above a read, where it is a comment that silences the compiler. */
function suppressionOf({ text }: ScriptFile, { member }: Read): Edit | undefined {
  const end = text.lastIndexOf('\n', member.start) + 1;
  const start = text.lastIndexOf('\n', end - 2) + 1;
  return /^\s*\/\/\s*@ts-(expect-error|ignore)/.test(text.slice(start, end)) ? { start, end, text: '' } : undefined;
}

/** A union is kept only where the receiver plainly has the SDK's type. Code written against `any` would not take it. */
function isUntyped(file: ScriptFile, read: Read): boolean {
  const { move, member, above } = read;
  if (!writtenTypeOf(file, move)?.includes('|')) return false;
  const root = rootOf(file, read);
  const declaration = new RegExp(`\\b${root}\\s*(: any\\b|= *(\\w*).*)`).exec(file.textOf(scopeOf(file, read)));
  const [declared = '', , from] = declaration ?? [];
  const isFromAny = from && file.textOf(above.findLast(isFunctionNode) ?? file.program).includes(`${from}: any`);
  const isAny = isFromAny || /\bany\b|JSON\.parse\(|\.json\(/.test(declared) || move.site.why.origin.kind === 'http';
  return isAny || /\bas\b/.test(file.textOf(member.object)) || suppressionOf(file, read) !== undefined;
}

/** Reads of one union must become one constant, as TypeScript narrows a variable and never a call. */
function hoisted(file: ScriptFile, reads: Read[], accessors: ScriptAccessors): Edit[] | undefined {
  const [last, first] = [reads[0], reads.at(-1)];
  if (!first || !last || !isPure(first.member.object) || reads.some(({ optional }) => optional)) return undefined;
  const block = first.above.findIndex(
    (node) => /^(BlockStatement|SwitchCase|Program)$/.test(node.type) && node.end >= last.member.end,
  );
  const statement = first.above[block - 1];
  if (!statement) return undefined;
  const root = rootOf(file, first);
  const receiver = file.textOf(first.member.object);
  // Earlier in the statement, the receiver may be declared, or tested for being there.
  const isGuarded = new RegExp(`\\b${root}\\b${receiver === root ? '(?!\\.)' : ''}`);
  const isAssigned = new RegExp(`\\b${root}\\s*=(?!=)`);
  if (isGuarded.test(file.text.slice(statement.start, first.member.start))) return undefined;
  if (isAssigned.test(file.text.slice(statement.start, last.member.end))) return undefined;
  const { name, noun } = first.move;
  const names = [name, `${noun}_${name}`].map(camelCase).filter((word) => !RESERVED.test(word));
  const local = file.declare(names, first.above);
  const declaration = `const ${local} = ${accessors.nameFor(first.move)}(${receiver})${file.semicolon}`;
  return [
    insertion(statement.start, `${declaration}\n${indentAt(file.text, statement.start)}`),
    ...reads.map(({ member }) => replacing(member, local)),
  ];
}

function rewritten(
  file: ScriptFile,
  read: Read,
  accessors: ScriptAccessors,
  canRepeat: boolean,
  untyped: boolean,
): Edit[] {
  const { move, member, above, optional } = read;
  const receiver = file.textOf(member.object);
  if (canRepeat && !file.isTyped) return [inPlace(read, eitherPlace(file, move, receiver, optional))];
  if (canRepeat && optional && isTested(read)) {
    // This still tells TypeScript that the receiver is there.
    const test = `${receiver} && ${accessors.nameFor(move, { untyped })}(${receiver})`;
    return [inPlace(read, test, above[0]?.type === 'LogicalExpression')];
  }
  const opening = accessors.nameFor(move, { optional, untyped });
  const hasParentheses =
    member.object.type === 'ParenthesizedExpression' && bare(member.object).type !== 'SequenceExpression';
  return [
    insertion(member.start, hasParentheses ? opening : `${opening}(`),
    { start: member.object.end, end: member.end, text: hasParentheses ? '' : ')' },
  ];
}

/** `a[key]` and `pick(a, "b")` may ask for other members too, so they are given an object that has this one again. */
export function completeReceivers(file: ScriptFile, moves: Move[], accessors: ScriptAccessors): Rewrite {
  const rewrite: Rewrite = { edits: [], done: [] };
  for (const start of new Set(moves.flatMap(({ site }) => site.object?.start ?? []))) {
    const same = moves.filter(({ site }) => site.object?.start === start);
    const nodes = nodesAt(file.program, start);
    const at = nodes.findIndex((node) => node.start === start && node.end === same[0]?.site.object?.end);
    const [receiver, parent, grandparent] = nodes.slice(0, at + 1).reverse();
    if (!receiver || !parent || !isPure(receiver)) continue;
    const isKeyed = parent.type === 'MemberExpression' && parent.computed && !isWritten(parent, grandparent);
    if (!isKeyed && (parent.type !== 'CallExpression' || parent.callee === receiver)) continue;
    const copy = accessors.completed(same, file.textOf(receiver), isKeyed ? mayStop(parent) : !file.isTyped);
    rewrite.edits.push(replacing(receiver, isKeyed ? `(${copy})` : copy));
    rewrite.done.push(...same);
  }
  return rewrite;
}

export function rewriteReads(file: ScriptFile, moves: Move[], accessors: ScriptAccessors): Rewrite {
  const reads = moves.flatMap((move) => readOf(file, move) ?? []);
  const holdsAnother = ({ member: { object } }: Read) =>
    reads.some(({ member }) => object.start <= member.start && member.end <= object.end);
  const keyOf = (read: Read) =>
    `${read.move.site.changeId} ${scopeOf(file, read).start} ${file.textOf(read.member.object)}`;
  const edits = [...new Set(reads.map(keyOf))].flatMap((key) => {
    const same = reads.filter((read) => keyOf(read) === key);
    if (same.every(({ move }) => move.isPast))
      return same.map(({ move, member }) => ({
        start: member.object.end,
        end: member.end,
        text: plainPath(file, move, member.optional),
      }));
    const isLoose = file.isTyped && same.some((read) => isUntyped(file, read));
    const isNarrowed =
      file.isTyped && !isLoose && same.length > 1 && same.some(({ move }) => writtenTypeOf(file, move)?.includes('|'));
    const together = isNarrowed && !same.some(holdsAnother) ? hoisted(file, same, accessors) : undefined;
    return (
      together ??
      same.flatMap((read) => {
        // With no semicolons, a parenthesis that opens a statement would continue the line before.
        const opensStatement = read.move.site.statement.start === read.member.start;
        const canRepeat = isPure(read.member.object) && !holdsAnother(read) && !opensStatement;
        return [...rewritten(file, read, accessors, canRepeat, isLoose || isNarrowed), ...continuation(read)];
      })
    );
  });
  // The read was the error that such a comment expected, and an expectation that is not met is an error itself.
  const expected = reads
    .flatMap((read) => suppressionOf(file, read) ?? [])
    .filter((line) => file.textOf(line).includes('expect'));
  const stale = new Map(expected.map((line) => [line.start, line]));
  return { edits: [...edits, ...stale.values()], done: reads.map(({ move }) => move) };
}
