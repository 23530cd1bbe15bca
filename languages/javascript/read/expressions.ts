import type * as js from 'oxc-parser';
import {
  assign,
  at,
  block,
  branch,
  cast,
  derived,
  either,
  elementOf,
  list,
  literal,
  member,
  type Node,
  name,
  not,
  type Property,
  withResultUse,
} from '../../tree.ts';
import { lowerClass, lowerFunction } from './functions.ts';
import { lowerJsx } from './jsx.ts';
import { bindPattern } from './patterns.ts';
import { asPatternTest, asSearch } from './searches.ts';
import { lowerType, resultsOf } from './types.ts';

const PROMISE_METHODS = new Set<unknown>(['then', 'catch', 'finally']);

export function lowerExpression(source: js.Expression | js.SpreadElement | js.PrivateIdentifier): Node {
  switch (source.type) {
    case 'Identifier':
      return source.name === 'undefined' ? literal(source, null) : name(source, source.name);
    case 'ThisExpression':
      return name(source, 'this');
    case 'Super':
      return name(source, 'super');
    case 'Literal':
      return typeof source.value === 'bigint' || 'regex' in source ? either(source) : literal(source, source.value);
    case 'TemplateLiteral':
      return lowerTemplate(source);
    case 'TaggedTemplateExpression': {
      // The tag is given the values themselves too. Only names are repeated, so that nothing is walked twice.
      const values = source.quasi.expressions.filter(({ type }) => type === 'Identifier').map(lowerExpression);
      const args = [lowerTemplate(source.quasi), ...values];
      return at(source, { kind: 'call', callee: lowerExpression(source.tag), args });
    }
    case 'MemberExpression': {
      const key = lowerKey({ key: source.property, computed: source.computed });
      const object = lowerExpression(source.object);
      if (key.kind === 'literal' && PROMISE_METHODS.has(key.value)) withResultUse(object, { isChained: true });
      return member(source, object, key, source.computed ? 'subscript' : 'attribute');
    }
    case 'CallExpression':
    case 'NewExpression':
      return lowerCall(source);
    case 'ImportExpression':
      return lowerImport(source, source.source);
    case 'ObjectExpression':
      return at(source, { kind: 'object', properties: source.properties.map(lowerProperty) });
    case 'ArrayExpression':
      return list(
        source,
        source.elements.map((item) => (item ? lowerExpression(item) : either(source))),
      );
    case 'SpreadElement':
      return elementOf(lowerExpression(source.argument));
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return lowerFunction(source);
    case 'ClassExpression':
      return lowerClass(source);
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return cast(lowerExpression(source.expression), lowerType(source.typeAnnotation));
    case 'ChainExpression':
    case 'ParenthesizedExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSInstantiationExpression':
      return lowerExpression(source.expression);
    case 'AwaitExpression':
      return withResultUse(lowerExpression(source.argument), { awaited: true });
    case 'YieldExpression': {
      const value = source.argument ? lowerExpression(source.argument) : either(source);
      return at(source, { kind: 'yield', value: source.delegate ? elementOf(value) : value });
    }
    case 'UnaryExpression': {
      const value = lowerExpression(source.argument);
      if (source.operator === 'delete') return derived(source, [value.kind === 'member' ? value.object : value]);
      return source.operator === '!' ? not(source, value) : derived(source, [value]);
    }
    case 'LogicalExpression': {
      const [left, right] = [lowerExpression(source.left), lowerExpression(source.right)];
      return at(source, { kind: source.operator === '&&' ? 'and' : 'or', left, right });
    }
    case 'BinaryExpression':
      return lowerBinary(source);
    case 'ConditionalExpression':
      return branch(
        source,
        lowerExpression(source.test),
        lowerExpression(source.consequent),
        lowerExpression(source.alternate),
      );
    case 'AssignmentExpression':
      return lowerAssignment(source);
    case 'SequenceExpression':
      return block(source, source.expressions.map(lowerExpression));
    case 'JSXElement':
    case 'JSXFragment':
      return lowerJsx(source);
    default:
      return either(source);
  }
}

export function lowerKey({ key, computed }: { key: js.PropertyKey; computed: boolean }): Node {
  if (key.type === 'PrivateIdentifier') return literal(key, `#${key.name}`);
  return key.type === 'Identifier' && !computed ? literal(key, key.name) : lowerExpression(key);
}

function lowerProperty(property: js.ObjectPropertyKind): Property {
  const { start, end } = property;
  if (property.type === 'SpreadElement') return { start, end, value: lowerExpression(property.argument) };
  return { start, end, key: lowerKey(property), value: lowerExpression(property.value) };
}

function lowerTemplate(source: js.TemplateLiteral): Node {
  const parts = source.quasis.flatMap((quasi, index) => {
    const hole = source.expressions[index];
    const text = literal(source, quasi.value.cooked ?? '');
    return hole ? [text, lowerExpression(hole)] : [text];
  });
  return parts.length === 1 && parts[0] ? parts[0] : at(source, { kind: 'text', parts });
}

function lowerCall(source: js.CallExpression | js.NewExpression): Node {
  const [first] = source.arguments;
  if (source.callee.type === 'Identifier' && source.callee.name === 'require' && first)
    return lowerImport(source, first);
  const search = first && asPatternTest(source, first);
  if (search) return search;
  const call = at(source, {
    kind: 'call',
    callee: lowerExpression(source.callee),
    args: source.arguments.map(lowerExpression),
  });
  const [subject] = source.typeArguments?.params ?? [];
  return cast(call, subject && resultsOf(lowerType(subject)));
}

function lowerImport(source: js.Span, specifier: js.Argument): Node {
  const lowered = lowerExpression(specifier);
  return lowered.kind === 'literal' ? at(source, { kind: 'import', specifier: String(lowered.value) }) : either(source);
}

function lowerBinary(source: js.BinaryExpression | js.PrivateInExpression): Node {
  const [left, right] = [lowerExpression(source.left), lowerExpression(source.right)];
  const search = asSearch(source, left);
  if (search) return search;
  switch (source.operator) {
    case '===':
    case '==':
      return lowerEquality(source, left, right);
    case '!==':
    case '!=':
      return not(source, lowerEquality(source, left, right));
    case 'in':
      return at(source, { kind: 'contains', left: right, right: left });
    case '+':
      return at(source, { kind: 'text', parts: [left, right] });
    default:
      return at(source, { kind: 'derived', parts: [left, right], operator: source.operator });
  }
}

/** `typeof x === 'number'` tests that `x` is present, and `typeof x === 'undefined'` that it is not. */
function lowerEquality(source: js.BinaryExpression, left: Node, right: Node): Node {
  const isTypeTest = source.left.type === 'UnaryExpression' && source.left.operator === 'typeof';
  const operand = isTypeTest && left.kind === 'derived' ? left.parts[0] : undefined;
  if (!operand || right.kind !== 'literal') return at(source, { kind: 'equals', left, right });
  const absent = at(source, { kind: 'equals', left: operand, right: literal(right, null) });
  return right.value === 'undefined' ? absent : not(source, absent);
}

function lowerAssignment(source: js.AssignmentExpression): Node {
  const { left, operator } = source;
  const right = lowerExpression(source.right);
  if (operator === '=' || left.type === 'ObjectPattern' || left.type === 'ArrayPattern')
    return bindPattern(left, right);
  const target = lowerExpression(left);
  if (operator === '??=' || operator === '||=') return assign(target, at(source, { kind: 'or', left: target, right }));
  return assign(target, at(source, { kind: operator === '+=' ? 'text' : 'derived', parts: [target, right] }));
}
