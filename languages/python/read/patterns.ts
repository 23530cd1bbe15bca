// The patterns of `match`, as tests that also bind their captures.
import { assign, at, block, either, literal, member, type Node, name } from '../../tree.ts';
import { keyOf, lowerPythonExpression } from './expressions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';

export function lowerPattern(source: Source, subject: Node): Node {
  const span = spanOf(source);
  const parts = namedChildrenOf(source);
  const [first, ...rest] = parts;
  const equals = (right: Node) => at(span, { kind: 'equals', left: subject, right });
  const join = (kind: 'and' | 'or', tests: Node[]) =>
    tests.length === 0 ? either(span) : tests.reduce((left, right) => at(span, { kind, left, right }));
  if (!first) return either(span);
  switch (source.type) {
    case 'case_pattern':
    case 'as_pattern':
      return lowerPattern(first, subject);
    case 'string':
      return equals(lowerPythonExpression(source));
    case 'union_pattern':
      return join(
        'or',
        parts.map((part) => lowerPattern(part, subject)),
      );
    case 'dotted_name': {
      const head = name(span, first.text);
      if (rest.length === 0) return block(span, [assign(head, subject, 'function'), literal(span, true)]);
      return equals(rest.reduce((object, key) => member(span, object, keyOf(key)), head));
    }
    case 'dict_pattern': {
      const values = source.childrenForFieldName('value');
      const tests = source.childrenForFieldName('key').flatMap((key, index) => {
        const value = values[index];
        return value
          ? lowerPattern(value, member(spanOf(key), subject, lowerPythonExpression(key), 'destructured'))
          : [];
      });
      return join('and', tests);
    }
    default:
      return either(span);
  }
}
