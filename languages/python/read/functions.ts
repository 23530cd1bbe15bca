import {
  assign,
  at,
  block,
  type ClassMember,
  CONSTRUCTOR,
  cast,
  either,
  type LoweredParameter,
  list,
  literal,
  member,
  type Node,
  name,
} from '../../tree.ts';
import { lowerPythonExpression } from './expressions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';
import { lowerBlock } from './statements.ts';

const RESTS = new Map<string, LoweredParameter['rest']>([
  ['list_splat_pattern', 'positional'],
  ['dictionary_splat_pattern', 'keywords'],
]);
const LIST_TYPE = /\b(?:[lL]ist\w*|[sS]et|[dD]ict|Mapping|Sequence|(?:Async)?(?:Iterable|Iterator|Generator))\[/;

/** A function, a method or a lambda. A method's first parameter becomes a name for `this`. */
export function lowerPythonFunction(source: Source, decorators: Node[] = [], isMethod = false): Node {
  const span = spanOf(source);
  const parameters: LoweredParameter[] = [];
  const body: Node[] = [];
  for (const [index, given] of namedChildrenOf(source.childForFieldName('parameters')).entries()) {
    const head = given.type.endsWith('parameter') ? (namedChildrenOf(given)[0] ?? given) : given;
    if (head.type.endsWith('separator')) continue;
    const label = head.text.replace(/^\*+/, '');
    const variable = name(spanOf(head), label);
    if (isMethod && index === 0) {
      body.push(assign(variable, name(span, 'this'), 'function'));
      continue;
    }
    parameters.push({ name: label, rest: RESTS.get(head.type) });
    const fallback = given.childForFieldName('value');
    const value = fallback ? either(variable, [variable, lowerPythonExpression(fallback)]) : variable;
    const typed = cast(value, lowerPythonAnnotation(given.childForFieldName('type')));
    if (typed !== variable) body.push(assign(variable, typed, 'function'));
  }
  const code = source.childForFieldName('body');
  body.push(
    source.type === 'lambda' ? at(span, { kind: 'return', value: lowerPythonExpression(code) }) : lowerBlock(code),
  );
  const annotation = source.childForFieldName('return_type');
  const type = lowerPythonAnnotation(annotation);
  const isPredicate = /\bType(Guard|Is)\[/.test(annotation?.text ?? '');
  return at(span, {
    kind: 'function',
    name: source.childForFieldName('name')?.text,
    parameters,
    body: block(span, body),
    returns: isPredicate ? undefined : type,
    predicate: isPredicate && type ? { index: 0, type, asserts: false } : undefined,
    decorators,
  });
}

/** Every dotted name in the annotation's text, which reads quoted annotations and any spelling of a union alike. */
export function lowerPythonAnnotation(source: Source | null): Node | undefined {
  if (!source) return undefined;
  const span = spanOf(source);
  const { text } = source;
  if (/\b(?:Callable|[tT]uple)\[/.test(text)) return undefined;
  const names = (text.match(/[A-Za-z_][\w.]*/g) ?? []).map((dotted) => {
    const [first = '', ...rest] = dotted.split('.');
    return rest.reduce((object, key) => member(span, object, literal(span, key), 'type'), name(span, first));
  });
  return LIST_TYPE.test(text) ? list(span, [either(span, names)]) : either(span, names);
}

export function lowerPythonClass(source: Source, decorators: Node[] = []): Node {
  const bases = namedChildrenOf(source.childForFieldName('superclasses')).filter(
    ({ type }) => type !== 'keyword_argument',
  );
  return at(spanOf(source), {
    kind: 'class',
    name: source.childForFieldName('name')?.text,
    bases: bases.map(lowerPythonExpression),
    members: namedChildrenOf(source.childForFieldName('body')).flatMap(lowerClassMember),
    decorators,
  });
}

/** A definition, and the decorators that may stand above it. */
export function undecorated(source: Source): { definition: Source; decorators: Node[] } {
  if (source.type !== 'decorated_definition') return { definition: source, decorators: [] };
  const above = namedChildrenOf(source).filter(({ type }) => type === 'decorator');
  return {
    definition: source.childForFieldName('definition') ?? source,
    decorators: above.map((decorator) => lowerPythonExpression(namedChildrenOf(decorator)[0])),
  };
}

function lastNameOf(node: Node): string {
  if (node.kind === 'name') return node.name;
  return node.kind === 'member' && node.key.kind === 'literal' ? String(node.key.value) : '';
}

function lowerClassMember(source: Source): ClassMember[] {
  const { definition, decorators } = undecorated(source);
  const label = definition.childForFieldName('name')?.text ?? '';
  if (definition.type === 'class_definition') return [{ name: label, value: lowerPythonClass(definition) }];
  if (definition.type === 'function_definition') {
    const has = (pattern: RegExp) => decorators.some((node) => pattern.test(lastNameOf(node)));
    const value = lowerPythonFunction(definition, decorators, !has(/^staticmethod$/));
    return [{ name: label === '__init__' ? CONSTRUCTOR : label, value, getter: has(/property$/) }];
  }
  const field = source.type === 'expression_statement' ? namedChildrenOf(source)[0] : source;
  if (field?.type !== 'assignment') return [];
  const value = cast(
    lowerPythonExpression(field.childForFieldName('right')),
    lowerPythonAnnotation(field.childForFieldName('type')),
  );
  return [{ name: field.childForFieldName('left')?.text ?? '', value, span: spanOf(field) }];
}
