import { type DocumentNode, isExtension } from '../read/node.ts';
import { isProse } from '../read/survey.ts';
import type { MergedSchema, MergedSchemas } from './shape.ts';

/** Keywords that speak of one use of a schema, or only lead to it. */
const WRAPPING = new Set([
  ...['$ref', 'allOf', 'oneOf', 'anyOf', 'type', 'title'],
  ...['nullable', 'default', 'deprecated', 'readOnly', 'writeOnly'],
]);

/** The named schema that a shape merely wraps, as `{allOf: [X], nullable: true}` does. */
export function unwrapped(shapes: MergedSchemas, shape: MergedSchema): MergedSchema | undefined {
  const named = shape.name === undefined ? undefined : shapes.named(shape.name);
  if (!named || named === shape) return named;
  if (shape.branches.length !== named.branches.length || shape.values?.length !== named.values?.length)
    return undefined;
  const inner = new Set(named.parts.map((part) => part.value));
  const addsNothing = ({ value }: DocumentNode) =>
    inner.has(value) || Object.keys(value).every((key) => WRAPPING.has(key) || isProse(key) || isExtension(key));
  return shape.parts.every(addsNothing) && String(shape.types) === String(named.types) ? named : undefined;
}
