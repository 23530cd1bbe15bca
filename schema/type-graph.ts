// One language-neutral picture of an API, whether it was read from TypeScript, Python or OpenAPI.
// Producers unwrap promises and instantiate generics, so readers need no type system of their own.
import { z } from 'zod';

export type TypeRef =
  | 'string'
  | 'number'
  | 'boolean'
  | 'null'
  | 'unknown'
  /** A key of `TypeGraph.types`. */
  | { ref: string }
  | { literal: string | number | boolean }
  | { array: TypeRef }
  /** An object with free keys and values of this type. */
  | { map: TypeRef }
  | { union: TypeRef[] }
  | ObjectType;

/** An interface, class, namespace, module or function. */
export interface ObjectType {
  /** Inherited members included. */
  members: Record<string, Member>;
  /** Named types that it inherits from. */
  extends?: string[];
  /** Overloads, where it can be called. */
  calls?: Signature[];
  /** Overloads of `new`. A Python class has these too. */
  constructs?: Signature[];
  /** What iterating gives, as for a paged list. */
  yields?: TypeRef;
}

export interface Member {
  type: TypeRef;
  optional?: boolean;
  /** The notice, which may be empty. */
  deprecated?: string;
  /** A hint for generating values, such as `date-time` or `unix-time`. */
  format?: string;
}

export interface Parameter extends Member {
  name: string;
  /** Absent for a parameter that can be given by position. `keywords` is Python's `**kwargs`. */
  passed?: 'keyword' | 'rest' | 'keywords';
}

export interface Signature {
  parameters: Parameter[];
  returns: TypeRef;
  /** The key of `TypeGraph.operations` that the call sends, where that is known. */
  operation?: string;
}

export interface TypeGraph {
  /** By import specifier (`stripe`, `openai/resources`, `openai.error`); members are the exports, `default` included. */
  modules: Record<string, TypeRef>;
  /** By the name that `target.owners` uses: `Stripe.Subscription`, or a schema's name such as `subscription`. */
  types: Record<string, TypeRef>;
  /** By method and path template, as in `GET /v1/customers/{id}`. `id` is OpenAPI's `operationId`. */
  operations: Record<string, { id?: string; request?: TypeRef; response?: TypeRef }>;
  /** The whole webhook body, by event type, as in `invoice.paid`. */
  events: Record<string, TypeRef>;
}

const typeRefSchema: z.ZodType<TypeRef> = z
  .lazy(() => typeRefForms)
  .meta({ id: 'TypeRef', description: 'A primitive, a reference to a named type, or a composite type.' });

const memberSchema = z.object({
  type: typeRefSchema,
  optional: z.boolean().optional(),
  deprecated: z.string().optional(),
  format: z.string().optional(),
});

const signatureSchema = z.object({
  parameters: z.array(
    memberSchema.extend({ name: z.string(), passed: z.enum(['keyword', 'rest', 'keywords']).optional() }),
  ),
  returns: typeRefSchema,
  operation: z.string().optional(),
});

const typeRefForms = z.union([
  z.enum(['string', 'number', 'boolean', 'null', 'unknown']),
  z.object({ ref: z.string() }),
  z.object({
    members: z.record(z.string(), memberSchema),
    extends: z.array(z.string()).optional(),
    calls: z.array(signatureSchema).optional(),
    constructs: z.array(signatureSchema).optional(),
    yields: typeRefSchema.optional(),
  }),
  z.object({ union: z.array(typeRefSchema) }),
  z.object({ array: typeRefSchema }),
  z.object({ literal: z.union([z.string(), z.number(), z.boolean()]) }),
  z.object({ map: typeRefSchema }),
]);

export const typeGraphSchema: z.ZodType<TypeGraph> = z.object({
  modules: z.record(z.string(), typeRefSchema),
  types: z.record(z.string(), typeRefSchema),
  operations: z.record(
    z.string(),
    z.object({ id: z.string().optional(), request: typeRefSchema.optional(), response: typeRefSchema.optional() }),
  ),
  events: z.record(z.string(), typeRefSchema),
});
