// One file of the provider catalog. It holds all that Headwater knows about a provider, so that no code names one.
import { z } from 'zod';
import { ECOSYSTEMS, SOURCE_KINDS } from './vocabulary.ts';

const text = z.string().min(1);
const headerName = z.string().regex(/^[\w-]+$/, 'must be a header name');
const dottedName = z.string().regex(/^[\w$]+(\.[\w$]+)*$/, 'must be names joined by "."');
const packagePattern = z.string().regex(/^[^*]+\*?$/, 'may have "*" only at its end');
const namesByEcosystem = z.strictObject({ npm: z.array(dottedName).optional(), pypi: z.array(dottedName).optional() });

const sourceSchema = z.strictObject({
  kind: z.enum(SOURCE_KINDS),
  location: text,
  options: z.record(z.string(), z.json()).optional(),
});

const packageSchema = z.strictObject({
  ecosystem: z.enum(ECOSYSTEMS),
  name: text,
  /** What code imports, where that does not follow from the name. */
  module: z
    .string()
    .regex(/^[\w$-]+([./\\][\w$-]+)*$/, 'must be a module or a namespace')
    .optional(),
  /** Watched only once a repository has it, as an SDK that another has replaced. */
  secondary: z.boolean().optional(),
  /** The API version that the SDK sends unless told otherwise, by the first release that sends it. Later releases are read. */
  apiVersions: z.record(z.string().regex(/^\d+\.\d+\.\d+$/), text).optional(),
});

const apiVersionSchema = z.strictObject({
  /** How a version begins, with a digit for each `#`, as in `####-##-##`. A suffix such as `.basil` may follow. */
  form: z.string().regex(/#/, 'must have a "#" for each digit, as in "####-##-##"'),
  header: headerName.optional(),
  /** Options of the SDK's client or of one call, as in `new Client(key, { apiVersion })`. */
  options: z.array(dottedName).optional(),
  /** Functions of the SDK that take the version by position, which counts from 1. */
  arguments: z.record(dottedName, z.int().min(1)).optional(),
  /** Attributes of the SDK's module, as in `sdk.api_version = …`. */
  attributes: z.array(dottedName).optional(),
  /** What precedes the version in a URL's path. */
  pathPrefix: z.string().startsWith('/').optional(),
  /** How the SDK names its constants for monthly versions, as in `ApiVersion.{month}{year}` for `July25`. */
  constants: z
    .string()
    .regex(/\{month\}.*\{year\}|\{year\}.*\{month\}/, 'must hold {month} and {year}')
    .optional(),
  /** Libraries for the browser, whose version says nothing about the requests of the server's SDK. */
  browserPackages: z.array(text).optional(),
});

/** What the provider's answers have that its SDK's types do not show. */
const responsesSchema = z.strictObject({
  /** What stands around each answer and is taken off by the SDK. `{body}` stands for the answer. */
  envelope: z.json().optional(),
  /** The members of a page of a list: the one that holds the items, and the flag that says whether more follow. */
  list: z.strictObject({ items: text, more: text.optional() }).optional(),
  /** The data of the server-sent event that ends a stream. */
  streamEnd: z.string().regex(/^.+$/, 'must be one line').optional(),
});

const signatureSchema = z.strictObject({
  /** The hash of the HMAC. */
  algorithm: z.enum(['sha1', 'sha256', 'sha512']),
  /** What is signed. Besides the usual placeholders: `{body}`, `{url}`, and `{fields}` for sorted form names and values. */
  signs: text,
  encoding: z.enum(['hex', 'base64']),
  /** `text`: the key is the whole secret. `base64` and `hex`: the key is what follows the prefix, decoded. */
  secret: z.strictObject({ prefix: text.optional(), encoding: z.enum(['text', 'base64', 'hex']) }),
});

/** Templates may hold `{id}`, `{type}`, `{timestamp}` (Unix seconds), `{time}` (ISO 8601) and `{apiVersion}`. */
const webhooksSchema = z.strictObject({
  /** JSON unless stated. */
  body: z.enum(['json', 'form']).optional(),
  signature: signatureSchema.optional(),
  /** Templates for the headers of a delivery. `{signature}` is the encoded HMAC. */
  headers: z.record(headerName, text).optional(),
  /** Where the event type is: a path in the body, a header, or both, which are then joined as `header.path`. */
  type: z.strictObject({ path: dottedName.optional(), header: headerName.optional() }).optional(),
  /** The path in the body of the object that the event is about. Absent where the body is that object. */
  object: dottedName.optional(),
  /** Templates for the body's other fields. A value that is exactly `{timestamp}` is a number. */
  envelope: z.record(z.string(), z.json()).optional(),
  /** SDK functions that take a raw delivery and give the event, as paths from the module or from a client. */
  parsers: namesByEcosystem.optional(),
  /** Payloads follow an API version that is set at the provider, whatever the code pins. */
  versionedAtProvider: z.boolean().optional(),
});

export const providerFileSchema = z.strictObject({
  name: text,
  note: text.optional(),
  sources: z.array(sourceSchema).optional(),
  packages: z.array(packageSchema).optional(),
  /**
   * Packages that reach the provider and are no client of its API: framework integrations, browser libraries and
   * adapters. A name may end in `*`. Each is watched only once a repository has it.
   */
  relatedPackages: z.partialRecord(z.enum(ECOSYSTEMS), z.array(packagePattern)).optional(),
  /** How its settings begin, as `ACME` in `ACME_API_KEY`, where that is not the id. */
  settingPrefixes: z.array(z.string().regex(/^[A-Z][A-Z\d_]*$/, 'must be in upper snake case')).optional(),
  /** `*.example.com` stands for any subdomain, and a `*` elsewhere for a part such as a region. */
  hosts: z
    .array(z.string().regex(/^(?:[a-z0-9.-]*\*)?[a-z0-9.-]+$/, 'must be a lower-case host name with no scheme or path'))
    .optional(),
  /** Where the API's paths begin, for hosts that also serve a website. */
  basePath: z.string().startsWith('/').optional(),
  /** For each API that notices call by a name: its paths, and headers such as `Acme-Beta: threads=v2` that ask for it. */
  apis: z.record(text, z.array(z.string().regex(/^(\/|[\w-]+: )\S/, 'must be a path or a header')).min(1)).optional(),
  apiVersion: apiVersionSchema.optional(),
  webhooks: webhooksSchema.optional(),
  responses: responsesSchema.optional(),
  /** Made-up values that the SDK accepts for settings, by how the setting's name ends in snake case. */
  settings: z.record(z.string().regex(/^[a-z\d_]+$/, 'must be in snake case'), text).optional(),
  /** The body of an error response. `{message}` stands for the explanation, and `{status}` for the HTTP status. */
  error: z.json().optional(),
});

export type ProviderFile = z.infer<typeof providerFileSchema>;
export type ProviderSource = z.infer<typeof sourceSchema>;
export type ProviderPackage = z.infer<typeof packageSchema>;
export type Ecosystem = ProviderPackage['ecosystem'];
export type ApiVersioning = z.infer<typeof apiVersionSchema>;
export type Responses = z.infer<typeof responsesSchema>;
export type Webhooks = z.infer<typeof webhooksSchema>;

export interface Provider extends ProviderFile {
  /** The file's name, without its extension. */
  id: string;
  /** Those of the file, and one for each npm or PyPI package that is not secondary. */
  sources: ProviderSource[];
  packages: ProviderPackage[];
  hosts: string[];
  /** Set for a provider from a user's folder. */
  file?: string;
}
