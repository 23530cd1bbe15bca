// TypeScript's annotations, as expressions whose values stand for the types.
import type {
  Expression,
  Span,
  TSImportTypeQualifier,
  TSSignature,
  TSTupleElement,
  TSType,
  TSTypeAnnotation,
  TSTypeName,
} from 'oxc-parser';
import { at, either, elementOf, list, literal, member, type Node, name, type Property } from '../../tree.ts';

const LISTS = new Set(['Array', 'ReadonlyArray', 'Set', 'Iterable', 'AsyncIterable', 'AsyncGenerator', 'Generator']);
/** These give a value with the members of their first argument, or some of them. */
const TRANSPARENT = new Set(
  'Promise Awaited Partial Required Readonly NonNullable Pick Exclude InstanceType'.split(' '),
);

export function lowerAnnotation(annotation: TSTypeAnnotation | null | undefined): Node | undefined {
  return annotation ? lowerType(annotation.typeAnnotation) : undefined;
}

export function lowerType(type: TSType): Node {
  switch (type.type) {
    case 'TSTypeReference':
      return lowerReference(type.typeName, type.typeArguments?.params ?? []);
    case 'TSUnionType':
      return either(type, type.types.map(lowerType));
    case 'TSIntersectionType': {
      const own = type.types.flatMap((part) => (part.type === 'TSTypeLiteral' ? part.members : []));
      const lowerPart = (part: TSType) =>
        part.type === 'TSTypeReference' ? lowerBase(part.typeName, part.typeArguments?.params, own) : lowerType(part);
      return either(type, type.types.map(lowerPart));
    }
    case 'TSTypeQuery':
      return type.exprName.type === 'TSImportType' ? lowerType(type.exprName) : lowerName(type.exprName);
    case 'TSImportType': {
      const module = at(type, { kind: 'import', specifier: type.source.value });
      return type.qualifier ? lowerQualifier(module, type.qualifier) : module;
    }
    case 'TSArrayType':
      return list(type, [lowerType(type.elementType)]);
    case 'TSTypeLiteral':
      return at(type, { kind: 'object', properties: lowerSignatures(type.members) });
    case 'TSParenthesizedType':
    case 'TSTypeOperator':
      return lowerType(type.typeAnnotation);
    case 'TSIndexedAccessType': {
      const { indexType: index } = type;
      const object = lowerType(type.objectType);
      if (index.type !== 'TSLiteralType' || index.literal.type !== 'Literal') return elementOf(object);
      return member(type, object, literal(index, String(index.literal.value)), 'type');
    }
    case 'TSTupleType':
      return list(type, type.elementTypes.map(lowerTupleItem));
    case 'TSConditionalType':
      return computed(type, [type.checkType, type.trueType, type.falseType]);
    case 'TSMappedType':
      return computed(type, [type.constraint, ...(type.typeAnnotation ? [type.typeAnnotation] : [])]);
    case 'TSTypePredicate':
      return type.parameterName.type === 'TSThisType' && type.typeAnnotation
        ? computed(type, [type.typeAnnotation.typeAnnotation])
        : either(type);
    default:
      return either(type);
  }
}

function lowerTupleItem(item: TSTupleElement): Node {
  if (item.type === 'TSNamedTupleMember') return lowerTupleItem(item.elementType);
  if (item.type === 'TSRestType') return elementOf(lowerType(item.typeAnnotation));
  return lowerType(item.type === 'TSOptionalType' ? item.typeAnnotation : item);
}

function computed(span: Span, parts: TSType[]): Node {
  return at(span, { kind: 'computed', parts: parts.map(lowerType) });
}

/** A type that the members `own` are added to. Those of them that a `Pick` left out are the application's. */
export function lowerBase(
  typeName: TSTypeName | Expression,
  parameters: TSType[] | undefined,
  own: TSSignature[],
): Node {
  const base = lowerReference(typeName, parameters ?? []);
  const keys = typeName.type === 'Identifier' && typeName.name === 'Pick' ? parameters?.[1] : undefined;
  const picked = (keys ? textsIn(keys) : []).map(textOf);
  const added = lowerSignatures(own).flatMap(({ key }) => (key && !picked.includes(textOf(key)) ? key : []));
  return picked.length > 0 && added.length > 0 ? omitting(base, added) : base;
}

function lowerReference(typeName: TSTypeName | Expression, parameters: TSType[]): Node {
  const [first, second] = parameters;
  if (!first) return lowerName(typeName);
  const simple = typeName.type === 'Identifier' ? typeName.name : '';
  const last = typeName.type === 'TSQualifiedName' ? typeName.right.name : simple;
  if (/^(Record|(Readonly)?Map)$/.test(simple) && second) return list(typeName, [lowerType(second)]);
  if (simple === 'Omit' && second) return omitting(lowerType(first), textsIn(second));
  if (simple === 'Extract' && second) return either(typeName, [lowerType(first), tagsOf(second)]);
  if (simple === 'ReturnType') return at(typeName, { kind: 'result', of: lowerType(first) });
  if (LISTS.has(simple)) return list(typeName, [lowerType(first)]);
  // An SDK's own generics: a page of its argument, or an envelope that is the argument itself.
  if (/(List|Page|Result)(Promise)?$/.test(last)) {
    const items = list(typeName, [lowerType(first)]);
    const holders = ['data', 'items', 'results'].map((key) => asData(items, key));
    return either(typeName, [items, ...holders, ...(last === 'Result' ? [asData(lowerType(first))] : [])]);
  }
  if (TRANSPARENT.has(simple) || last === 'Response') return lowerType(first);
  return either(typeName, [lowerName(typeName), computed(typeName, parameters)]);
}

const textOf = (key: Node) => (key.kind === 'literal' ? key.value : undefined);

function textsIn(type: TSType): Node[] {
  if (type.type === 'TSUnionType') return type.types.flatMap(textsIn);
  return type.type === 'TSLiteralType' && type.literal.type === 'Literal'
    ? [literal(type, String(type.literal.value))]
    : [];
}

/** The omitted members are the application's own, should it declare them again. */
function omitting(type: Node, keys: Node[]): Node {
  const { start, end } = type;
  const hidden = keys.map((key) => ({ start, end, key, value: either(key) }));
  return at(type, { kind: 'object', properties: [{ start, end, value: type }, ...hidden] });
}

/** The members of `{ type: 'a' | 'b' }`, with their texts as values. */
function tagsOf(type: TSType): Node {
  const properties = lowerSignatures(type.type === 'TSTypeLiteral' ? type.members : [], (tag) =>
    either(tag, textsIn(tag)),
  );
  return at(type, { kind: 'object', properties });
}

/** What `call<T>()` may give: a `T`, a response with one, or a hook's pair that starts with one. */
export function resultsOf(type: Node): Node {
  return either(type, [type, asData(type), list(type, [type])]);
}

function asData(value: Node, key = 'data'): Node {
  return at(value, {
    kind: 'object',
    properties: [{ start: value.start, end: value.end, key: literal(value, key), value }],
  });
}

function lowerQualifier(module: Node, qualifier: TSImportTypeQualifier): Node {
  const [object, key] =
    qualifier.type === 'Identifier' ? [module, qualifier] : [lowerQualifier(module, qualifier.left), qualifier.right];
  return member(qualifier, object, literal(key, key.name), 'type');
}

function lowerName(typeName: TSTypeName | Expression): Node {
  if (typeName.type === 'MemberExpression' && typeName.property.type === 'Identifier')
    return member(typeName, lowerName(typeName.object), literal(typeName.property, typeName.property.name), 'type');
  if (typeName.type === 'Identifier') return name(typeName, typeName.name);
  if (typeName.type !== 'TSQualifiedName') return either(typeName);
  return member(typeName, lowerName(typeName.left), literal(typeName.right, typeName.right.name), 'type');
}

export function lowerSignatures(signatures: TSSignature[], lower = lowerType): Property[] {
  return signatures.flatMap((signature) => {
    if (signature.type !== 'TSPropertySignature' || signature.key.type !== 'Identifier') return [];
    const value = signature.typeAnnotation && lower(signature.typeAnnotation.typeAnnotation);
    const { start, end, key } = signature;
    return value ? [{ start, end, key: literal(key, key.name), value }] : [];
  });
}
