// The ChangeSpec. No field has a default or a transform: parsing a spec must not change its digest.
import { z } from 'zod';
import { typeGraphSchema } from './type-graph.ts';
import { SEVERITIES, SPEC_SOURCE_KINDS, STATUSES, WATCHED_ECOSYSTEMS } from './vocabulary.ts';

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits');
export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/, 'must be "sha256:" and 64 hexadecimal digits');
export const providerIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,99}$/, 'must be lower-case letters, digits, ".", "_" or "-"');
export const severitySchema = z.enum(SEVERITIES);

const side = z.enum(['old', 'new']);

const citationSchema = z.object({
  sha256: sha256Schema,
  url: z.string(),
  capturedAt: z.iso.datetime(),
  role: z.enum(['package', 'document', 'part', 'examples', 'notes', 'headers']).optional(),
  side: side.optional(),
  name: z.string().optional().describe("A part's path, relative to its root document or package."),
  charset: z.string().optional().describe('The encoding that was declared over HTTP, unless it is UTF-8.'),
  focus: z
    .array(z.string())
    .optional()
    .describe('For a package that was read for one application: the names that were followed.'),
});

const evidenceSchema = z.object({
  sha256: sha256Schema,
  pointer: z.string().describe('A JSON pointer in a document, `FILE:LINE` in a package, or `line:N` in text.'),
  side: side.optional(),
  quote: z.string().optional().describe("The provider's own words."),
});

const targetSchema = z.object({
  kind: z.enum(['operation', 'webhook', 'parameter', 'property', 'symbol', 'value', 'other']),
  name: z.string().optional().describe('The member, parameter, export, event type or value that changed.'),
  owners: z.array(z.string()).optional().describe('Named types that have the member, the declaring one first.'),
  within: z
    .array(z.string())
    .optional()
    .describe('Members that lead from the owner or the body to the parent of `name`.'),
  method: z
    .string()
    .optional()
    .describe('Of the operation. Absent for all methods of a retired path; `WEBHOOK` for an event.'),
  path: z.string().optional().describe('Of the operation, or the event type of a webhook.'),
  in: z.enum(['path', 'query', 'header', 'cookie', 'body']).optional(),
  direction: z.enum(['request', 'response']).optional().describe('`response` is whatever the consumer receives.'),
  module: z.string().optional().describe('The import specifier of an export.'),
  member: z.string().optional().describe('The member that holds a value, or the method that takes a parameter.'),
  // Readers refuse a `kind` that they do not know, so this is open text and `kind` never grows.
  form: z
    .string()
    .optional()
    .describe(
      'How to read `name` or `path`: `model-name`, `api-name`, `api-version`, `header`, `rpc-method` or `group`.',
    ),
  api: z.string().optional().describe('The API that has the version, where a provider has several.'),
  models: z.array(z.string()).optional().describe('Only these models refuse the parameter. Ids or display names.'),
  modelRange: z.enum(['from', 'after']).optional().describe('`from` adds all later models; `after` means only those.'),
});

export const replacementSchema = z.object({
  path: z.string().describe('Relative to the owner, with `[]` for each list; or the new name, value or operation.'),
  cardinality: z.enum(['one', 'many']),
});

export const changeSchema = z.object({
  id: z.string().min(1),
  rule: z.string().min(1),
  severity: severitySchema,
  action: z.enum(['added', 'removed', 'moved', 'changed', 'deprecated']),
  target: targetSchema,
  summary: z.string(),
  layer: z
    .enum(['wire', 'sdk'])
    .optional()
    .describe('`wire` applies to every client; `sdk` to the named packages only.'),
  before: z.string().optional(),
  after: z.string().optional(),
  replacement: replacementSchema.optional(),
  operations: z
    .array(z.object({ method: z.string(), path: z.string(), distance: z.int().min(0) }))
    .optional()
    .describe('The nearest operations that reach the target.'),
  operationCount: z.int().min(0).optional().describe('How many reach it in all.'),
  effectiveOn: z.iso.date().optional().describe('When the change begins.'),
  sunsetOn: z.iso.date().optional().describe('When the target stops working.'),
  markedBreaking: z.boolean().optional().describe('The publisher itself calls it breaking.'),
  evidence: z.array(evidenceSchema),
});

const appliesToSchema = z.object({
  packages: z
    .array(
      z.object({
        ecosystem: z.enum(WATCHED_ECOSYSTEMS),
        name: z.string(),
        from: z.string().optional(),
        to: z.string(),
      }),
    )
    .optional()
    .describe('`from` is the last version known without the changes; `to` is the first with them.'),
  apiVersion: z
    .object({ from: z.string().optional(), to: z.string() })
    .optional()
    .describe('Present where the provider keeps the old behaviour for callers of the older API version.'),
  servers: z.array(z.string()).optional().describe('Base URLs that operation paths are relative to.'),
});

export const changeSpecSchema = z.object({
  schemaVersion: z.literal(1),
  id: z
    .string()
    .regex(/^[\w.-]{1,100}$/, 'must be letters, digits, ".", "_" or "-"')
    .describe('A hash of the source, `from`, `to` and which occurrence of that step this is.'),
  revision: z.int().min(1).describe('Revisions are immutable, and the status belongs to a revision.'),
  digest: digestSchema.describe(
    'The SHA-256 of the spec as RFC 8785 JSON, without `id`, `revision`, `digest`, `status`, `signature`, `verifiedBy`, `verifiedAt`, and the `url` and `capturedAt` of each artifact.',
  ),
  provider: providerIdSchema,
  status: z.enum(STATUSES),
  source: z
    .object({
      kind: z.enum(SPEC_SOURCE_KINDS),
      name: z.string().describe("A package's name or a document's title."),
      thirdParty: z.boolean().optional().describe("A public set of data, and not the provider's own words."),
    })
    .optional(),
  from: z.string().nullable().describe('Null where the source has no earlier state, as in release notes.'),
  to: z.string(),
  releasedOn: z.iso.date().optional(),
  appliesTo: appliesToSchema.optional(),
  provenance: z.object({
    origin: z.enum(['mechanical', 'model', 'human']),
    artifacts: z.array(citationSchema),
    verifiedBy: z.string().nullable(),
    verifiedAt: z.iso.datetime().nullable(),
  }),
  signature: z
    .object({ keyId: z.string(), value: z.base64() })
    .optional()
    .describe(
      'Of a promoted or withdrawn revision: Ed25519 over `{id, revision, digest, status, verifiedBy, verifiedAt, keyId}` as RFC 8785 JSON. Check the digest too.',
    ),
  warnings: z.array(z.string()).optional(),
  changes: z.array(changeSchema),
  reach: typeGraphSchema.optional().describe('The part of the old API through which code reaches the changed owners.'),
});

export type ChangeSpec = z.infer<typeof changeSpecSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Target = Change['target'];
export type Evidence = z.infer<typeof evidenceSchema>;
export type Replacement = z.infer<typeof replacementSchema>;
export type Citation = z.infer<typeof citationSchema>;
export type AppliesTo = z.infer<typeof appliesToSchema>;
