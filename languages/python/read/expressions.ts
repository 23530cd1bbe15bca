import type { Span } from '../../places.ts';
import {
  assign,
  at,
  block,
  branch,
  type Declares,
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
  withTemporary,
} from '../../tree.ts';
import { lowerPythonFunction } from './functions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';
import { lowerFormat, lowerFormatCall, lowerString, readsOfHoles } from './strings.ts';

const NOWHERE: Span = { start: 0, end: 0 };
/** The functions of `asyncio` that await what they are given. */
const RUNS_COROUTINES =
  /^(?:run|gather|create_task|ensure_future|wait_for|run_until_complete|run_coroutine_threadsafe)$/;

export function lowerPythonExpression(source: Source | null | undefined): Node {
  if (!source) return either(NOWHERE);
  const span = spanOf(source);
  const field = (key: string) => lowerPythonExpression(source.childForFieldName(key));
  switch (source.type) {
    case 'identifier':
      return name(span, source.text);
    case 'integer':
      return literal(span, Number(source.text));
    case 'true':
    case 'false':
      return literal(span, source.type === 'true');
    case 'none':
      return literal(span, null);
    case 'string':
    case 'concatenated_string':
      return lowerString(source);
    case 'attribute':
      return member(span, field('object'), keyOf(source.childForFieldName('attribute') ?? source));
    case 'subscript':
      if (source.childForFieldName('subscript')?.type === 'slice') return field('value');
      return member(span, field('value'), field('subscript'), 'subscript');
    case 'call':
      return lowerCall(source);
    case 'dictionary':
      return at(span, { kind: 'object', properties: namedChildrenOf(source).map(lowerProperty) });
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
      return list(span, namedChildrenOf(source).map(lowerPythonExpression));
    case 'list_splat':
      return elementOf(lowerPythonExpression(namedChildrenOf(source)[0]));
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return lowerComprehension(source);
    case 'lambda':
      return lowerPythonFunction(source);
    case 'parenthesized_expression':
      return lowerPythonExpression(namedChildrenOf(source)[0]);
    case 'await':
      return Object.assign(lowerPythonExpression(namedChildrenOf(source)[0]), { awaited: true });
    case 'yield': {
      const value = lowerPythonExpression(namedChildrenOf(source)[0]);
      return at(span, { kind: 'yield', value: source.child(1)?.type === 'from' ? elementOf(value) : value });
    }
    case 'not_operator':
      return not(span, field('argument'));
    case 'boolean_operator':
      return at(span, {
        kind: operatorOf(source) === 'and' ? 'and' : 'or',
        left: field('left'),
        right: field('right'),
      });
    case 'comparison_operator':
      return lowerComparison(source);
    case 'binary_operator':
      return lowerArithmetic(span, operatorOf(source), field('left'), field('right'));
    case 'conditional_expression': {
      const [whenTrue, test, whenFalse] = namedChildrenOf(source);
      return branch(
        span,
        lowerPythonExpression(test),
        lowerPythonExpression(whenTrue),
        lowerPythonExpression(whenFalse),
      );
    }
    case 'named_expression':
      return assign(field('name'), field('value'), 'function');
    default:
      return derived(span, namedChildrenOf(source).map(lowerPythonExpression));
  }
}

export function keyOf(identifier: Source): Node {
  return literal(spanOf(identifier), identifier.text);
}

/** Assigns to a name, attribute or subscript, or to a tuple of them. */
export function bindTarget(target: Source | null | undefined, value: Node, declares: Declares): Node {
  if (!target || !/^(pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(target.type)) {
    return assign(lowerPythonExpression(target), value, declares);
  }
  return withTemporary(spanOf(target), value, (items) =>
    namedChildrenOf(target).map((part, index) => {
      const span = spanOf(part);
      if (part.type === 'list_splat_pattern') return bindTarget(namedChildrenOf(part)[0], items, declares);
      return bindTarget(part, member(span, items, literal(span, index), 'subscript'), declares);
    }),
  );
}

function operatorOf(source: Source): string | undefined {
  return source.childForFieldName('operator')?.type;
}

export function lowerArithmetic(span: Span, operator: string | undefined, left: Node, right: Node): Node {
  if (operator === '+') return at(span, { kind: 'text', parts: [left, right] });
  if (operator === '|') return either(span, [left, right]);
  const values = () => readsOfHoles(left, /%\((\w+)\)/g, right) ?? (right.kind === 'list' ? right.items : [right]);
  const filled = operator === '%' && lowerFormat(span, left, /%(?:\(\w+\))?\w/, values());
  return filled || at(span, { kind: 'derived', parts: [left, right], operator });
}

function lowerComparison(source: Source): Node {
  const span = spanOf(source);
  const parts = namedChildrenOf(source).map(lowerPythonExpression);
  const [left, right] = parts;
  const operator = source.childForFieldName('operators')?.type ?? '';
  if (!left || !right || parts.length > 2 || /[<>]/.test(operator)) return derived(span, parts);
  const test = operator.endsWith('in')
    ? at(span, { kind: 'contains', left: right, right: left })
    : at(span, { kind: 'equals', left, right });
  return /not|!/.test(operator) ? not(span, test) : test;
}

function lowerCall(source: Source): Node {
  const span = spanOf(source);
  const callee = lowerPythonExpression(source.childForFieldName('function'));
  const given = source.childForFieldName('arguments');
  const parts = given?.type === 'generator_expression' ? [given] : namedChildrenOf(given);
  const isKeyword = ({ type }: Source) => type === 'keyword_argument' || type === 'dictionary_splat';
  const args = parts.filter((part) => !isKeyword(part)).map(lowerPythonExpression);
  const properties = parts.filter(isKeyword).map(lowerProperty);
  if (RUNS_COROUTINES.test(source.childForFieldName('function')?.lastNamedChild?.text ?? '')) {
    for (const argument of args) withResultUse(argument, { isChained: true });
  }
  if (callee.kind === 'name' && callee.name === 'super') return callee;
  if (callee.kind === 'member' && callee.key.kind === 'literal' && /^format(_map)?$/.test(`${callee.key.value}`)) {
    const filled = lowerFormatCall(span, callee.object, args, properties);
    if (filled) return filled;
  }
  const keywords = properties.length > 0 ? at(span, { kind: 'object', properties }) : undefined;
  return at(span, { kind: 'call', callee, args, keywords });
}

function lowerProperty(source: Source): Property {
  const [first, second] = namedChildrenOf(source);
  if (!first || !second) return { ...spanOf(source), value: lowerPythonExpression(first) };
  const key = source.type === 'keyword_argument' ? keyOf(first) : lowerPythonExpression(first);
  return { ...spanOf(source), key, value: lowerPythonExpression(second) };
}

/** What a `for` statement or clause gives its target. */
export function loopItemOf(source: Source): Node {
  const item = elementOf(lowerPythonExpression(source.childForFieldName('right')));
  return source.firstChild?.type === 'async' ? Object.assign(item, { awaited: true }) : item;
}

function lowerComprehension(source: Source): Node {
  const span = spanOf(source);
  const [body, ...clauses] = namedChildrenOf(source);
  const result =
    body?.type === 'pair'
      ? at(span, { kind: 'object', properties: [lowerProperty(body)] })
      : list(span, [lowerPythonExpression(body)]);
  const nested = clauses.reduceRight((inner, clause) => {
    if (clause.type === 'if_clause') return branch(span, lowerPythonExpression(namedChildrenOf(clause)[0]), inner);
    const item = loopItemOf(clause);
    return block(span, [bindTarget(clause.childForFieldName('left'), item, 'block'), inner]);
  }, result);
  return block(span, [nested], true);
}
