// A type graph is most of a spec's bytes. This passes a well-formed one without the copy that zod makes.
import type { TypeGraph } from './type-graph.ts';

type Check = (value: unknown) => boolean;

const PRIMITIVES = new Set(['string', 'number', 'boolean', 'null', 'unknown']);
const PASSINGS = new Set<unknown>([undefined, 'keyword', 'rest', 'keywords']);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isText: Check = (value) => typeof value === 'string';
const may = (value: unknown, check: Check) => value === undefined || check(value);
const all = (value: unknown, check: Check) => Array.isArray(value) && value.every(check);
const allValues = (value: unknown, check: Check) => isRecord(value) && Object.values(value).every(check);

const isMember: Check = (value) =>
  isRecord(value) &&
  isType(value.type) &&
  (value.optional === undefined || typeof value.optional === 'boolean') &&
  may(value.deprecated, isText) &&
  may(value.format, isText);

const isParameter: Check = (value) =>
  isRecord(value) && isMember(value) && isText(value.name) && PASSINGS.has(value.passed);

const isSignature: Check = (value) =>
  isRecord(value) && all(value.parameters, isParameter) && isType(value.returns) && may(value.operation, isText);

const areSignatures: Check = (value) => all(value, isSignature);

/** An unknown key fails, as readers tell the forms apart by their keys and nothing strips it here. */
const FORMS = new Map<string, Check>([
  ['ref', isText],
  ['union', (value) => all(value, isType)],
  ['array', isType],
  ['map', isType],
  ['literal', (value) => /^(string|number|boolean)$/.test(typeof value)],
]);
const OBJECT_PARTS = new Map<string, Check>([
  ['members', (value) => allValues(value, isMember)],
  ['extends', (value) => all(value, isText)],
  ['calls', areSignatures],
  ['constructs', areSignatures],
  ['yields', isType],
]);

function isType(value: unknown): boolean {
  if (!isRecord(value)) return typeof value === 'string' && PRIMITIVES.has(value);
  const keys = Object.keys(value);
  const parts = 'members' in value ? OBJECT_PARTS : keys.length === 1 ? FORMS : undefined;
  return parts !== undefined && keys.every((key) => parts.get(key)?.(value[key]));
}

const isOperation: Check = (value) =>
  isRecord(value) && may(value.id, isText) && may(value.request, isType) && may(value.response, isType);

/** False says only that `typeGraphSchema` must look, and say what is wrong. */
export function isPlainTypeGraph(value: unknown): value is TypeGraph {
  return (
    isRecord(value) &&
    [value.modules, value.types, value.events].every((types) => allValues(types, isType)) &&
    allValues(value.operations, isOperation)
  );
}
