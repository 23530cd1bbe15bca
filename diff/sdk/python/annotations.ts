// Turns annotations into the language-neutral types of a TypeGraph.
import type { TypeRef } from '../../../schema/type-graph.ts';
import { isTypeVariable } from './exports.ts';
import { type Expression, expressionHead, expressionItems, lastPart, parseExpression } from './expression.ts';
import { type Defined, namesType, type PythonModules, type PythonScope } from './modules.ts';

/** Where an annotation is written, and what its type variables stand for there. */
export interface AnnotationContext {
  scope: PythonScope;
  /** `Self` is one of them. */
  variable(name: string): TypeRef | undefined;
}

type Form = (types: TypeRef[]) => TypeRef;

const first: Form = ([type = 'unknown']) => type;
const iterator: Form = ([yields = 'unknown']) => ({ members: {}, yields });

/** By the last part of the name, so that `typing`, `typing_extensions` and `collections.abc` are alike. */
const FORMS = new Map(
  (
    [
      ['str LiteralString AnyStr StrictStr constr', () => 'string'],
      ['int float Decimal StrictInt StrictFloat conint', () => 'number'],
      ['bool StrictBool', () => 'boolean'],
      ['None', () => 'null'],
      ['Optional', (types) => unionOf([first(types), 'null'])],
      ['Union', unionOf],
      [
        'list List Sequence MutableSequence Iterable Collection set Set frozenset FrozenSet',
        (types) => ({ array: first(types) }),
      ],
      ['tuple Tuple', (types) => ({ array: unionOf(types) })],
      ['dict Dict Mapping MutableMapping DefaultDict OrderedDict', (types) => ({ map: first(types.slice(1)) })],
      ['Iterator AsyncIterator AsyncIterable Generator AsyncGenerator', iterator],
      ['Annotated Required NotRequired ReadOnly ClassVar Final Unpack Type type Awaitable', first],
      ['Coroutine', (types) => first(types.slice(2))],
    ] satisfies [string, Form][]
  ).flatMap(([names, form]) => names.split(' ').map((name): [string, Form] => [name, form])),
);

export class Annotations {
  private readonly quoted = new Map<string, Expression>();

  /** `refer` gives the reference to one of the package's own classes or aliases. */
  constructor(
    private readonly modules: PythonModules,
    private readonly refer: (type: Defined, typeArguments: TypeRef[]) => TypeRef,
  ) {}

  /** A forward reference, as the expression that it holds. */
  unquoted(annotation: Expression): Expression {
    if (annotation.kind !== 'string') return annotation;
    const inner = this.quoted.get(annotation.value) ?? parseExpression(annotation.value);
    this.quoted.set(annotation.value, inner);
    return inner;
  }

  /** The name of a type from outside the package, as `Optional` is for `t.Optional[int]`, however it was imported. */
  formOf(annotation: Expression, scope: PythonScope): string | undefined {
    const entity = this.modules.resolve(scope, expressionHead(this.unquoted(annotation)));
    return entity?.kind === 'foreign' ? lastPart(entity.name) : undefined;
  }

  typeOf(written: Expression | undefined, context: AnnotationContext): TypeRef {
    if (!written) return 'unknown';
    const annotation = this.unquoted(written);
    const items = expressionItems(annotation);
    const types = () =>
      items.filter((item) => expressionHead(item) !== '...').map((item) => this.typeOf(item, context));
    if (annotation.kind === 'union') return unionOf(types());
    if (annotation.kind !== 'name' && annotation.kind !== 'subscript') return 'unknown';
    const entity = this.modules.resolve(context.scope, annotation.name);
    if (!entity || entity.kind === 'module') return 'unknown';
    if (entity.kind === 'defined') {
      if (isTypeVariable(entity)) return context.variable(entity.name) ?? 'unknown';
      return namesType(entity) ? this.refer(entity, types()) : 'unknown';
    }
    const name = lastPart(entity.name);
    if (name === 'Literal') return unionOf(items.map((item) => literalTypeOf(item) ?? this.typeOf(item, context)));
    return FORMS.get(name)?.(types()) ?? context.variable(name) ?? 'unknown';
  }
}

export function literalTypeOf(value: Expression | undefined): { literal: string | number | boolean } | undefined {
  if (value?.kind === 'string' || value?.kind === 'number') return { literal: value.value };
  const name = expressionHead(value);
  return name === 'True' || name === 'False' ? { literal: name === 'True' } : undefined;
}

export function optionsOf(type: TypeRef): TypeRef[] {
  return typeof type === 'object' && 'union' in type ? type.union : [type];
}

export function unionOf(types: TypeRef[]): TypeRef {
  const options = new Map<string, TypeRef>();
  for (const type of types) for (const option of optionsOf(type)) options.set(spell(option), option);
  const union = [...options.values()];
  return union.length > 1 ? { union } : first(union);
}

/** As it appears in the name of a generic class's instance. */
export function spell(type: TypeRef): string {
  if (typeof type === 'string') return type;
  if ('ref' in type) return type.ref;
  if ('literal' in type) return JSON.stringify(type.literal);
  if ('union' in type) return type.union.map(spell).join(' | ');
  if ('array' in type) return `list[${spell(type.array)}]`;
  return 'map' in type ? `dict[${spell(type.map)}]` : `Iterator[${spell(type.yields ?? 'unknown')}]`;
}
