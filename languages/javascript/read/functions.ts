import type * as js from 'oxc-parser';
import {
  assign,
  at,
  block,
  type ClassMember,
  cast,
  either,
  type LoweredParameter,
  literal,
  member,
  type Node,
  name,
  type Predicate,
  setterOf,
} from '../../tree.ts';
import { lowerExpression, lowerKey } from './expressions.ts';
import { bindPattern } from './patterns.ts';
import { lowerStatements } from './statements.ts';
import { lowerAnnotation, lowerType } from './types.ts';

export function lowerFunction(source: js.Function | js.ArrowFunctionExpression, decorators: Node[] = []): Node {
  const parameters: LoweredParameter[] = [];
  const body = (source.typeParameters?.params ?? []).flatMap(({ name: id, constraint }) =>
    constraint ? assign(name(id, id.name), lowerType(constraint), 'block') : [],
  );
  for (const given of source.params) {
    const pattern = given.type === 'TSParameterProperty' ? given.parameter : given;
    const label = labelOf(pattern) ?? `%argument${parameters.length}`;
    if (label === 'this') continue;
    parameters.push({ name: label, rest: pattern.type === 'RestElement' ? 'positional' : undefined });
    if (pattern.type !== 'Identifier' || pattern.typeAnnotation) {
      body.push(bindPattern(pattern, name(pattern, label), 'block'));
    }
    if (given.type === 'TSParameterProperty') {
      body.push(assign(member(given, name(given, 'this'), literal(given, label)), name(given, label)));
    }
  }
  if (source.body?.type === 'BlockStatement') body.push(...lowerStatements(source.body.body));
  else if (source.body) body.push(at(source.body, { kind: 'return', value: lowerExpression(source.body) }));
  const returns = lowerAnnotation(source.returnType);
  return at(source, {
    kind: 'function',
    name: source.id?.name,
    parameters,
    body: block(source, body),
    returns,
    predicate: lowerPredicate(source.returnType?.typeAnnotation, parameters),
    decorators,
  });
}

function lowerPredicate(returns: js.TSType | undefined, parameters: LoweredParameter[]): Predicate | undefined {
  if (returns?.type !== 'TSTypePredicate') return undefined;
  const { parameterName: subject, asserts } = returns;
  const index = parameters.findIndex(({ name }) => subject.type === 'Identifier' && subject.name === name);
  const type = lowerAnnotation(returns.typeAnnotation);
  return type && index >= 0 ? { index, type, asserts } : undefined;
}

/** In `const f: (a: A) => B = (a) => …` and `const C: FC<Props> = (props) => …`, the variable's type types the parameters. */
export function withContextualTypes({ typeAnnotation }: js.BindingPattern, value: js.Expression): js.Expression {
  const type = (typeAnnotation as js.TSTypeAnnotation | null | undefined)?.typeAnnotation;
  if (!type || (value.type !== 'ArrowFunctionExpression' && value.type !== 'FunctionExpression')) return value;
  const [props] =
    type.type === 'TSTypeReference' && /^(FC|FunctionComponent|NextPage)$/.test(lastName(type.typeName))
      ? (type.typeArguments?.params ?? [])
      : [];
  const annotations =
    type.type === 'TSFunctionType'
      ? type.params.map((given) => ('typeAnnotation' in given ? given.typeAnnotation : undefined))
      : [props && { ...props, type: 'TSTypeAnnotation', typeAnnotation: props }];
  for (const [index, given] of value.params.entries()) {
    if (!('typeAnnotation' in given && given.typeAnnotation))
      Object.assign(given, { typeAnnotation: annotations[index] });
  }
  return value;
}

function lastName(name: js.TSTypeName): string {
  if (name.type === 'TSQualifiedName') return name.right.name;
  return name.type === 'Identifier' ? name.name : '';
}

function labelOf(pattern: js.BindingPattern | js.FormalParameterRest): string | undefined {
  if (pattern.type === 'AssignmentPattern') return labelOf(pattern.left);
  if (pattern.type === 'RestElement') return labelOf(pattern.argument);
  return pattern.type === 'Identifier' ? pattern.name : undefined;
}

export function lowerClass(source: js.Class): Node {
  return at(source, {
    kind: 'class',
    name: source.id?.name,
    bases: source.superClass ? [lowerExpression(source.superClass)] : [],
    members: source.body.body.flatMap(lowerClassMember),
    decorators: lowerDecorators(source),
  });
}

function lowerClassMember(element: js.ClassElement): ClassMember[] {
  if (element.type === 'TSIndexSignature') return [];
  const unnamed = `%${element.start}`;
  if (element.type === 'StaticBlock')
    return [{ name: unnamed, value: block(element, lowerStatements(element.body), true) }];
  const key = lowerKey(element);
  const name = key.kind === 'literal' ? String(key.value) : unnamed;
  if ('kind' in element) {
    if (!element.value.body) return [];
    const value = lowerFunction(element.value, lowerDecorators(element));
    return [{ name: element.kind === 'set' ? setterOf(name) : name, value, getter: element.kind === 'get' }];
  }
  const value = element.value ? lowerExpression(element.value) : either(element);
  return [
    {
      name,
      value: cast(value, lowerAnnotation(element.typeAnnotation)),
      span: { start: element.start, end: element.end },
    },
  ];
}

function lowerDecorators({ decorators = [] }: { decorators?: js.Decorator[] }): Node[] {
  return decorators.map(({ expression }) => lowerExpression(expression));
}
