import { childAt, childText, type DocumentNode, type DocumentObject, documentChildrenOf } from '../read/node.ts';
import { declarerOf, type MergedSchema, type MergedSchemas } from './shape.ts';

const SHARED_KEYWORDS = [
  'type',
  'properties',
  'required',
  'items',
  'additionalProperties',
  'enum',
  'format',
  'pattern',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
];

const variants = new WeakMap<MergedSchema, MergedSchema[]>();

/** The forms that a value can take: the branches of nested unions, each with what its unions say for all of them. */
export function schemaVariantsOf(shapes: MergedSchemas, shape: MergedSchema): MergedSchema[] {
  if (shape.branches.length === 0) return [shape];
  const known = variants.get(shape);
  if (known) return known;

  const found = new Set<MergedSchema>();
  const seen = new Set<DocumentObject>();
  const unions = [{ union: shape, inherited: [] as DocumentNode[] }];
  for (const { union, inherited } of unions) {
    const shared = SHARED_KEYWORDS.some((key) => declarerOf(union, key)) ? [union.node, ...inherited] : inherited;
    for (const branch of union.branches) {
      if (seen.has(branch.value)) continue;
      seen.add(branch.value);
      const own = shapes.of([branch]);
      if (own.branches.length > 0) unions.push({ union: own, inherited: shared });
      else found.add(shapes.of([branch, ...shared]));
    }
  }
  const all = found.size > 0 ? [...found] : [shape];
  variants.set(shape, all);
  return all;
}

export function allowsNull(shapes: MergedSchemas, shape: MergedSchema): boolean {
  return shape.nullable || schemaVariantsOf(shapes, shape).some((variant) => variant.nullable);
}

/** Sorted, and without `null`. Undefined allows any type. */
export function typesOf(shapes: MergedSchemas, shape: MergedSchema): string[] | undefined {
  const types = new Set<string>();
  for (const variant of schemaVariantsOf(shapes, shape)) {
    if (!variant.types) return undefined;
    for (const type of variant.types) types.add(type);
  }
  if (types.has('number')) types.delete('integer');
  return [...types].sort();
}

const heirs = new WeakMap<MergedSchemas, Map<string, string[]>>();

/** The named schemas that inherit from a named schema through `allOf` or `$ref`. */
export function heirsOf(shapes: MergedSchemas, name: string): string[] {
  let index = heirs.get(shapes);
  if (!index) {
    index = new Map();
    for (const [heir, node] of shapes.document.schemas.byName) {
      if (!node.value.allOf && !node.value.$ref) continue;
      for (const parent of shapes
        .of([node])
        .parts.slice(1)
        .flatMap((part) => shapes.nameOf(part) ?? [])) {
        if (!index.get(parent)?.push(heir)) index.set(parent, [heir]);
      }
    }
    heirs.set(shapes, index);
  }
  return index.get(name) ?? [];
}

interface Discriminator {
  node: DocumentNode;
  property: string | undefined;
  /** By the property's value. */
  subtypes: Map<string, DocumentNode>;
}

/** A schema's own discriminator. One that it inherits tells its siblings apart, and says nothing about it. */
export function discriminatorOf(shapes: MergedSchemas, shape: MergedSchema): Discriminator | undefined {
  const node = declarerOf(shape, 'discriminator');
  const owner = node && shapes.nameOf(node);
  if (!node || (owner !== undefined && owner !== shape.name)) return undefined;
  const { follow, schemas } = shapes.document;
  const discriminator = childAt(node, 'discriminator');
  const mapping = childAt(discriminator, 'mapping');
  const listed = documentChildrenOf(mapping).map(({ key }) => [key, childText(mapping, key) ?? ''] as const);
  const implied = owner === undefined || mapping ? [] : heirsOf(shapes, owner).map((heir) => [heir, heir] as const);
  const subtypes = new Map<string, DocumentNode>();
  for (const [value, target] of [...listed, ...implied]) {
    const subtype = schemas.byName.get(target) ?? follow(node, target);
    if (subtype) subtypes.set(value, subtype);
  }
  return { node, property: childText(discriminator, 'propertyName') ?? childText(node, 'discriminator'), subtypes };
}

/** The properties that can have only one value, such as `type: "card"`. They tell variants apart. */
export function schemaTagsOf(
  shapes: MergedSchemas,
  shape: MergedSchema,
  names: Iterable<string> = shape.properties.keys(),
): Map<string, string> {
  const tags = new Map<string, string>();
  for (const name of names) {
    const declarations = shape.properties.get(name);
    const values = declarations && shapes.of(declarations).values;
    if (values?.length === 1) tags.set(name, String(values[0]));
  }
  return tags;
}
