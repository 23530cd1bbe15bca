// Turns a JSON Schema into a table with one row for each field, however deeply it is nested.
import type { z } from 'zod';
import { codeList, referenceTable } from './markdown.ts';

export type FieldSchema = z.core.JSONSchema.BaseSchema;

const asSchema = (value: unknown): FieldSchema => (typeof value === 'object' && value ? (value as FieldSchema) : {});
const variantsOf = ({ anyOf, oneOf }: FieldSchema) => anyOf ?? oneOf ?? [];

/** It has a page of its own, and is only linked to from others. */
export const isChangeSpec = ({ properties = {} }: FieldSchema) => 'provenance' in properties && 'changes' in properties;
export const CHANGESPEC_LINK = '[ChangeSpec](changespec.md)';

function typeInWords(schema: FieldSchema): string {
  if (isChangeSpec(schema)) return CHANGESPEC_LINK;
  const shared = /^#\/components\/schemas\/([A-Z]\w*)$/.exec(schema.$ref ?? '')?.[1];
  if (shared) return `[${shared}](#${shared.toLowerCase()})`;
  if (schema.enum) return codeList(schema.enum);
  if (schema.const !== undefined) return codeList([schema.const]);
  if (variantsOf(schema).length > 0) return [...new Set(variantsOf(schema).map(typeInWords))].join(' or ');
  if (schema.type === 'array') return `list of ${typeInWords(asSchema(schema.items))}`;
  if (schema.propertyNames) return `map to ${typeInWords(asSchema(schema.additionalProperties))}`;
  if (schema.format?.startsWith('date')) return schema.format;
  return [schema.type ?? 'JSON'].flat().join(' or ');
}

function rowsBelow(schema: FieldSchema, path: string, closed: readonly string[]): string[][] {
  if (closed.includes(path) || (path && isChangeSpec(schema))) return [];
  if (schema.type === 'array') return rowsBelow(asSchema(schema.items), `${path}[]`, closed);
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, value]) => {
    const field = asSchema(value);
    const place = path ? `${path}.${name}` : name;
    const required = schema.required?.includes(name) ? 'yes' : '';
    const description = field.description ?? variantsOf(field)[0]?.description ?? '';
    return [[`\`${place}\``, typeInWords(field), required, description], ...rowsBelow(field, place, closed)];
  });
  return [...own, ...variantsOf(schema).flatMap((variant) => rowsBelow(variant, path, closed))];
}

/** No table for a schema with no fields. The fields at the paths in `closed` are listed without what they hold. */
export function fieldTable(schema: FieldSchema, closed: readonly string[] = []): string[] {
  const rows = rowsBelow(schema, '', closed);
  return rows.length > 0 ? [referenceTable([['Field', 'Type', 'Required', 'Meaning'], ...rows])] : [];
}
