import type { SiteKind } from '../../../scan/site.ts';
import { type Edit, indentAt, insertion, replacing } from '../edits.ts';
import { inString, isIdentifier, type Move, nested, type Rewrite, type SourceText } from '../move.ts';
import { Accessors } from './accessors.ts';
import { rewriteDestructuring } from './destructuring.ts';
import { ScriptFile } from './file.ts';
import { rewriteReads } from './reads.ts';

type Pattern = (file: ScriptFile, move: Move) => Edit[] | undefined;

const renameMethod: Pattern = (file, move) => {
  const [name, parent] = file.around(move);
  const isMember = parent?.type === 'MemberExpression' && !parent.computed && parent.property === name;
  const isPath = move.to.split('.').every(isIdentifier);
  return isMember && isPath && file.textOf(name) === move.name ? [replacing(name, move.to)] : undefined;
};

/** The local name stays, so that no use of it changes. */
const renameImport: Pattern = (file, move) => {
  const [name, parent] = file.around(move);
  if (!name || !parent || !isIdentifier(move.to) || file.textOf(name) !== move.name) return undefined;
  const separator = { ImportSpecifier: ' as ', Property: ': ' }[parent.type as string];
  if (!separator) return renameMethod(file, move);
  return [replacing(name, parent.end === name.end ? move.to + separator + move.name : move.to)];
};

const renameParameter: Pattern = (file, move) => {
  const [key, property] = file.around(move);
  const first = move.steps[0]?.key;
  const isKey = key && property?.type === 'Property' && property.key.start === key.start;
  if (!isKey || !first) return inString(move, file.text);
  const [opening = '', closing = ''] = nested(
    move.steps,
    '\0',
    (name, inner) => `{ ${file.key(name)}: ${inner} }`,
  ).split('\0');
  if (property.shorthand) return [replacing(property, `${file.key(first)}: ${opening}${move.name}${closing}`)];
  return [
    key.type === 'Literal' ? replacing(move.site.name, first) : replacing(key, file.key(first)),
    insertion(property.value.start, opening),
    insertion(property.value.end, closing),
  ];
};

/** A value that is sent is replaced. A test for one that arrives comes to accept both. */
const replaceValue: Pattern = (file, move) => {
  const [literal, parent] = file.around(move);
  if (!literal || !parent) return undefined;
  const old = file.textOf(literal);
  const next = old.replace(move.name, move.to);
  // Each SDK's types know only one of the two values.
  const loose = file.isTyped ? ' as string' : '';
  if (parent.type === 'BinaryExpression' && /^[!=]==?$/.test(parent.operator)) {
    const other = file.textOf(parent.left === literal ? parent.right : parent.left);
    const negation = parent.operator.startsWith('!') ? '!' : '';
    return [replacing(parent, `${negation}[${old}, ${next}].includes(${other}${loose})`)];
  }
  if (parent.type === 'SwitchCase') {
    return [insertion(parent.start, `case ${next}${loose}:\n${indentAt(file.text, parent.start)}`)];
  }
  if (move.site.change.target.direction !== 'response') return inString(move, file.text);
  return parent.type === 'ArrayExpression' ? [insertion(literal.end, `, ${next}`)] : undefined;
};

const PATTERNS: Partial<Record<SiteKind, Pattern>> = {
  call: renameMethod,
  import: renameImport,
  parameter: renameParameter,
  value: replaceValue,
};

export function rewriteJavaScript(source: SourceText, moves: Move[]): Rewrite {
  const file = new ScriptFile(source);
  const accessors = new Accessors(file);
  const ofKind = (kind: SiteKind) => moves.filter(({ site }) => site.kind === kind);
  const parts: Rewrite[] = [
    ...moves.flatMap((move) => {
      const edits = PATTERNS[move.site.kind]?.(file, move);
      return edits ? [{ edits, done: [move] }] : [];
    }),
    rewriteDestructuring(file, ofKind('destructured-read'), accessors),
    rewriteReads(file, ofKind('read'), accessors),
  ];
  return {
    edits: [...parts.flatMap(({ edits }) => edits), ...accessors.edits()],
    done: parts.flatMap(({ done }) => done),
  };
}
