// Older spellings of `includes` and `startsWith`, lowered to those.
import type * as js from 'oxc-parser';
import { at, either, literal, member, type Node, not } from '../../tree.ts';
import { lowerExpression } from './expressions.ts';

const INDEX_TESTS: [RegExp, method: string, isNegated: boolean][] = [
  [/^(!==?|>)-1$|^>=0$/, 'includes', false],
  [/^===?-1$|^<0$/, 'includes', true],
  [/^===?0$/, 'startsWith', false],
];

function methodCall(span: js.Span, object: Node, method: string, args: Node[]): Node {
  return at(span, { kind: 'call', callee: member(span, object, literal(span, method)), args });
}

/** A comparison of `a.indexOf(b)`, which is `left`, with 0 or -1. */
export function asSearch(source: js.BinaryExpression | js.PrivateInExpression, left: Node): Node | undefined {
  if (left.kind !== 'call' || left.callee.kind !== 'member') return undefined;
  const { key, object } = left.callee;
  if (key.kind !== 'literal' || key.value !== 'indexOf') return undefined;
  const { right, operator } = source;
  const number = right.type === 'UnaryExpression' ? right.argument : right;
  const spelling = `${operator}${number === right ? '' : '-'}${number.type === 'Literal' ? number.value : ''}`;
  const [, method, isNegated] = INDEX_TESTS.find(([pattern]) => pattern.test(spelling)) ?? [];
  const test = method === undefined ? undefined : methodCall(source, object, method, left.args);
  return test && isNegated ? not(source, test) : test;
}

/** `/^text/.test(subject)` and `subject.match(/text/)`, where the text may end with `(this|that)`. */
export function asPatternTest(
  { callee }: js.CallExpression | js.NewExpression,
  argument: js.Argument,
): Node | undefined {
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return undefined;
  const [pattern, subject] = callee.property.name === 'match' ? [argument, callee.object] : [callee.object, argument];
  if (!('regex' in pattern)) return undefined;
  const [, anchor, text, endings = ''] =
    /^(\^?)((?:\w|\\?\.)+?)(?:\((?:\?:)?([\w|]+)\)|\.[*+])?\$?$/.exec(pattern.regex.pattern) ?? [];
  if (text === undefined) return undefined;
  const options = endings.split('|').map((ending) => literal(callee, text.replaceAll('\\', '') + ending));
  return methodCall(callee, lowerExpression(subject), anchor ? 'startsWith' : 'includes', [either(callee, options)]);
}
