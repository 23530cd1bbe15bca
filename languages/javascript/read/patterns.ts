// Destructuring, as one assignment for each name.
import type * as js from 'oxc-parser';
import {
  assign,
  at,
  cast,
  type Declares,
  either,
  elementOf,
  list,
  literal,
  member,
  type Node,
  name,
  withTemporary,
} from '../../tree.ts';
import { lowerExpression, lowerKey } from './expressions.ts';
import { lowerAnnotation } from './types.ts';

type Pattern =
  | js.BindingPattern
  | js.BindingRestElement
  | js.FormalParameterRest
  | js.AssignmentTargetMaybeDefault
  | js.AssignmentTargetRest;

export function bindPattern(pattern: Pattern, given: Node, declares?: Declares): Node {
  const value = cast(given, 'typeAnnotation' in pattern ? annotationOf(pattern.typeAnnotation) : undefined);
  switch (pattern.type) {
    case 'Identifier':
      return assign(name(pattern, pattern.name), value, declares);
    case 'AssignmentPattern':
      return bindPattern(pattern.left, withDefault(value, lowerExpression(pattern.right)), declares);
    case 'RestElement':
      return bindPattern(pattern.argument, value, declares);
    case 'ObjectPattern':
      return withTemporary(pattern, value, (object) =>
        pattern.properties.map((property) => {
          if (property.type === 'RestElement') return bindPattern(property, object, declares);
          const read = member(property, object, lowerKey(property), 'destructured');
          return bindPattern(property.value, read, declares);
        }),
      );
    case 'ArrayPattern':
      return withTemporary(pattern, value, (items) =>
        pattern.elements.flatMap((item, index) => {
          if (!item) return [];
          const isRest = item.type === 'RestElement';
          const part = isRest ? list(item, [elementOf(items)]) : member(item, items, literal(item, index), 'subscript');
          return bindPattern(item, part, declares);
        }),
      );
    default:
      return assign(lowerExpression(pattern), given);
  }
}

function annotationOf(annotation: js.TSTypeAnnotation | js.TSType | null | undefined): Node | undefined {
  return annotation?.type === 'TSTypeAnnotation' ? lowerAnnotation(annotation) : undefined;
}

function withDefault(value: Node, fallback: Node): Node {
  if (value.kind !== 'member') return either(value, [value, fallback]);
  return at(value, { kind: 'or', left: value, right: fallback });
}
