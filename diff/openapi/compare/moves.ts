// Describes schemas to the move detector.
import { MoveDetector } from '../../moves/detector.ts';
import type { ComparedObject, DescribedField, FieldReader, FieldType } from '../../moves/fields.ts';
import type { Direction } from '../../rules/table.ts';
import { keywordOf, type Shape, type Shapes, subschemas } from '../model/shape.ts';
import { variantsOf } from '../model/variants.ts';
import type { Node } from '../read/node.ts';
import type { Pair, Walk } from './walk.ts';

/** A read-only property is never sent, and a write-only one never received. */
export function travels(shapes: Shapes, declarations: Node[], direction: Direction | undefined): boolean {
  return keywordOf(shapes.of(declarations), direction === 'request' ? 'readOnly' : 'writeOnly') !== true;
}

export function schemaMoves(walk: Walk, pair: Pair, names: { removed: string[]; added: string[] }) {
  const compared = (shapes: Shapes, holder: Shape): ComparedObject<Shape> => {
    return { reader: schemaReader(shapes, pair.subject.direction), holder, typeName: holder.name };
  };
  return new MoveDetector(compared(walk.old, pair.oldShape), compared(walk.next, pair.nextShape), names);
}

function schemaReader(shapes: Shapes, direction: Direction | undefined): FieldReader<Shape> {
  return {
    namesIn: (holder) => holder.properties.keys(),
    fieldOf(holder, name) {
      const declarations = holder.properties.get(name);
      if (!declarations || !travels(shapes, declarations, direction)) return undefined;
      return describe(shapes, shapes.of(declarations), name, holder.required.has(name));
    },
    holdersNamed(typeName) {
      const shape = shapes.named(typeName);
      return shape ? [shape] : [];
    },
  };
}

function describe(shapes: Shapes, shape: Shape, name: string, isRequired: boolean): DescribedField<Shape> {
  const variants = variantsOf(shapes, shape);
  const description = String(keywordOf(shape, 'description') ?? '').trim();
  return {
    name,
    types: variants.flatMap(typesIn),
    itemTypes: variants.flatMap((variant) => {
      if (!variant.types?.includes('array')) return [];
      const items = subschemas(variant, 'items');
      return items.length > 0 ? variantsOf(shapes, shapes.of(items)).flatMap(typesIn) : [{ kind: 'unknown' }];
    }),
    mayBeAbsent: !isRequired || shape.nullable || variants.some(({ nullable }) => nullable),
    description,
    get deprecation() {
      return keywordOf(shape, 'deprecated') === true || /deprecated/i.test(description) ? description : undefined;
    },
  };
}

function typesIn(variant: Shape): FieldType<Shape>[] {
  return (variant.types ?? ['unknown']).map((kind) => ({
    kind: kind === 'integer' ? 'number' : kind,
    name: variant.name,
    holder: kind === 'object' ? variant : undefined,
  }));
}
