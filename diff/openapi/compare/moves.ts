// Describes schemas to the move detector.
import { MoveDetector } from '../../moves/detector.ts';
import type { ComparedObject, DescribedField, FieldReader, FieldType } from '../../moves/fields.ts';
import type { Direction } from '../../rules/table.ts';
import { keywordOf, type MergedSchema, type MergedSchemas, subschemas } from '../model/shape.ts';
import { schemaVariantsOf } from '../model/variants.ts';
import type { DocumentNode } from '../read/node.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

/** A read-only property is never sent, and a write-only one never received. */
export function travels(
  shapes: MergedSchemas,
  declarations: DocumentNode[],
  direction: Direction | undefined,
): boolean {
  return keywordOf(shapes.of(declarations), direction === 'request' ? 'readOnly' : 'writeOnly') !== true;
}

export function schemaMoves(walk: DocumentWalk, pair: SchemaPair, names: { removed: string[]; added: string[] }) {
  const compared = (shapes: MergedSchemas, holder: MergedSchema): ComparedObject<MergedSchema> => {
    return { reader: schemaReader(shapes, pair.subject.direction), holder, typeName: holder.name };
  };
  return new MoveDetector(compared(walk.old, pair.oldShape), compared(walk.next, pair.nextShape), names);
}

/** Many objects lead to the same ones below, so each property is described once. */
const described = new WeakMap<DocumentNode[], DescribedField<MergedSchema>>();

function schemaReader(shapes: MergedSchemas, direction: Direction | undefined): FieldReader<MergedSchema> {
  return {
    namesIn: (holder) => holder.properties.keys(),
    fieldOf(holder, name) {
      const declarations = holder.properties.get(name);
      if (!declarations || !travels(shapes, declarations, direction)) return undefined;
      const field =
        described.get(declarations) ?? describe(shapes, shapes.of(declarations), name, holder.required.has(name));
      described.set(declarations, field);
      return field;
    },
    holdersNamed(typeName) {
      const shape = shapes.named(typeName);
      return shape ? [shape] : [];
    },
  };
}

function describe(
  shapes: MergedSchemas,
  shape: MergedSchema,
  name: string,
  isRequired: boolean,
): DescribedField<MergedSchema> {
  const variants = schemaVariantsOf(shapes, shape);
  const description = String(keywordOf(shape, 'description') ?? '').trim();
  return {
    name,
    types: variants.flatMap(typesIn),
    itemTypes: variants.flatMap((variant) => {
      if (!variant.types?.includes('array')) return [];
      const items = subschemas(variant, 'items');
      return items.length > 0 ? schemaVariantsOf(shapes, shapes.of(items)).flatMap(typesIn) : [{ kind: 'unknown' }];
    }),
    mayBeAbsent: !isRequired || shape.nullable || variants.some(({ nullable }) => nullable),
    description,
    deprecation: keywordOf(shape, 'deprecated') === true || /deprecated/i.test(description) ? description : undefined,
  };
}

function typesIn(variant: MergedSchema): FieldType<MergedSchema>[] {
  return (variant.types ?? ['unknown']).map((kind) => ({
    kind: kind === 'integer' ? 'number' : kind,
    name: variant.name,
    holder: kind === 'object' ? variant : undefined,
  }));
}
