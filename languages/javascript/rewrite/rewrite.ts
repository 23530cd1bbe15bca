import type { Node } from 'oxc-parser';
import type { SiteKind } from '../../places.ts';
import { appending, type Edit, indentAt, insertion, replacing } from '../../rewriting/edits.ts';
import { echoesOf, inString, isIdentifier, type Move, type Rewrite, type SourceText } from '../../rewriting/move.ts';
import { isReadBack } from '../../rewriting/parameters.ts';
import { nodesAt } from '../run/syntax.ts';
import { ScriptAccessors } from './accessors.ts';
import { rewriteDestructuring } from './destructuring.ts';
import { ScriptFile } from './file.ts';
import { rewriteKeys } from './parameters.ts';
import { widenPresenceTests } from './presence.ts';
import { completeReceivers, rewriteReads } from './reads.ts';

type Pattern = (file: ScriptFile, move: Move, moves: Move[]) => Edit[] | undefined;

function renameMethod(file: ScriptFile, move: Move): Edit[] | undefined {
  const [name, parent] = file.around(move);
  const isMember = parent?.type === 'MemberExpression' && !parent.computed && parent.property === name;
  const isPath = move.to.split('.').every(isIdentifier);
  return isMember && isPath && file.textOf(name) === move.name ? [replacing(name, move.to)] : undefined;
}

/** The local name stays, so that no use of it changes. */
const renameImport: Pattern = (file, move) => {
  const [name, parent] = file.around(move);
  if (!name || !parent || !isIdentifier(move.to) || file.textOf(name) !== move.name) return undefined;
  const separator = { ImportSpecifier: ' as ', Property: ': ' }[parent.type as string];
  if (!separator) return renameMethod(file, move);
  return [replacing(name, parent.end === name.end ? move.to + separator + move.name : move.to)];
};

/** In the options that the call ends with. */
const passDefault: Pattern = (file, move) => {
  const call = file.around(move).find((node) => node.type === 'CallExpression' || node.type === 'NewExpression');
  const options = call?.arguments.at(-1);
  const last = options?.type === 'ObjectExpression' ? options.properties.at(-1) : undefined;
  const value = move.to.replace(/^"(.*)"$/, (_, text) => file.quoted(text));
  return last && [appending(file.text, last, `${move.name}: ${value}`)];
};

/** `a.b = c` and `a.set("b", c)`. A new object would overwrite what other lines put in it, so only a new name will do. */
const renameParameter: Pattern = (file, move) => {
  const [key, parent] = file.around(move);
  const isMember = parent?.type === 'MemberExpression' && (key?.type === 'Literal' || isIdentifier(move.to));
  const isKey = isMember
    ? !isReadBack(file.textOf(parent.object), move, file.text)
    : parent?.type === 'CallExpression' && parent.arguments[0] === key;
  const isRenamed = isKey && move.steps.length === 1 && file.textOf(move.site.name) === move.name;
  return isRenamed ? [replacing(move.site.name, move.to)] : inString(move, file.text);
};

/** Makes a comparison or a `case` with the old value accept the new one too. */
function acceptBoth(file: ScriptFile, move: Move, [literal, parent]: Node[]): Edit[] | undefined {
  if (!literal || !parent) return undefined;
  const old = file.textOf(literal);
  const next = old.replace(move.name, move.to);
  // Each SDK's types know only one of the two values.
  const loose = file.isTyped ? ' as string' : '';
  if (parent.type === 'BinaryExpression' && /^[!=]==?$/.test(parent.operator)) {
    const other = parent.left === literal ? parent.right : parent.left;
    const negation = parent.operator.startsWith('!') ? '!' : '';
    return [
      { start: parent.start, end: other.start, text: `${negation}[${old}, ${next}].includes(` },
      { start: other.end, end: parent.end, text: `${loose})` },
    ];
  }
  if (parent.type !== 'SwitchCase') return undefined;
  return [insertion(parent.start, `case ${next}${loose}:\n${indentAt(file.text, parent.start)}`)];
}

/** A value that is sent is replaced. A test for it, or for one that arrives, comes to accept both. */
const replaceValue: Pattern = (file, move, moves) => {
  const nodes = file.around(move);
  const [literal, parent] = nodes;
  const isSent = move.site.change.target.direction !== 'response';
  const inList =
    literal && parent?.type === 'ArrayExpression'
      ? [insertion(literal.end, `, ${file.textOf(literal).replace(move.name, move.to)}`)]
      : undefined;
  const edits = acceptBoth(file, move, nodes) ?? (isSent ? inString(move, file.text) : inList);
  const echoes = echoesOf(move, moves, file.text).map((offset) => nodesAt(file.program, offset).reverse());
  return edits && [...edits, ...echoes.flatMap((echo) => acceptBoth(file, move, echo) ?? [])];
};

const PATTERNS: Partial<Record<SiteKind, Pattern>> = {
  call: renameMethod,
  import: renameImport,
  parameter: renameParameter,
  value: replaceValue,
};

export function rewriteJavaScript(source: SourceText, moves: Move[]): Rewrite {
  const file = new ScriptFile(source);
  const accessors = new ScriptAccessors(file);
  const ofKind = (kind: SiteKind) => moves.filter(({ site }) => site.kind === kind);
  const direct = rewriteReads(file, ofKind('read'), accessors);
  const indirect = ofKind('read').filter((move) => !direct.done.includes(move));
  const reads = [
    rewriteDestructuring(file, ofKind('destructured-read'), accessors),
    direct,
    completeReceivers(file, indirect, accessors),
  ];
  const parts: Rewrite[] = [
    ...moves.flatMap((move) => {
      const edits = (move.isDefault ? passDefault : PATTERNS[move.site.kind])?.(file, move, moves);
      return edits ? [{ edits, done: [move] }] : [];
    }),
    ...rewriteKeys(file, ofKind('parameter')),
    ...reads,
  ];
  const tests = widenPresenceTests(
    file,
    reads.flatMap(({ done }) => done),
    accessors,
  );
  return {
    edits: [...tests, ...parts.flatMap(({ edits }) => edits), ...accessors.edits()],
    done: parts.flatMap(({ done }) => done),
  };
}
