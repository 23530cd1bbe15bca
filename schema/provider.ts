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
  location: text.describe('As for `watch`, without the kind. In that of notes, `{year}` is the current year.'),
  options: z.record(z.string(), z.json()).optional(),
});

const packageSchema = z.strictObject({
  ecosystem: z.enum(ECOSYSTEMS),
  name: text.describe('A Go module has no `/v2`, and a Maven name is `group:artifact`.'),
  module: z
    .string()
    .regex(/^[\w$-]+([./\\][\w$-]+)*$/, 'must be a module or a namespace')
    .optional()
    .describe('What code imports, if not the name. Python and Rust default to `_` for `-`, and Maven to the group.'),
  secondary: z
    .boolean()
    .optional()
    .describe('Watched only once a repository has it, as an SDK that another has replaced.'),
  apiVersions: z
    .record(z.string().regex(/^\d+\.\d+\.\d+$/), text)
    .optional()
    .describe(
      'The API version that the SDK sends unless told otherwise, by the first release that sends it. Later releases are read.',
    ),
});

const apiVersionSchema = z.strictObject({
  form: z
    .string()
    .regex(/#/, 'must have a "#" for each digit, as in "####-##-##"')
    .describe(
      'How a version begins, with a digit for each `#`, as in `####-##-##`. A suffix such as `.basil` may follow.',
    ),
  header: headerName.optional().describe('The request header that holds the version.'),
  options: z
    .array(dottedName)
    .optional()
    .describe(
      'Options of the SDK client or of one call, as in `new Client(key, { apiVersion })`. A one-word name counts only on the client, or with a value of the right form.',
    ),
  arguments: z
    .record(dottedName, z.int().min(1))
    .optional()
    .describe('Functions of the SDK that take the version by position, which counts from 1.'),
  attributes: z.array(dottedName).optional().describe("Attributes of the SDK's module, as in `sdk.api_version = …`."),
  pathPrefix: z.string().startsWith('/').optional().describe("What precedes the version in a URL's path."),
  constants: z
    .string()
    .regex(/\{month\}.*\{year\}|\{year\}.*\{month\}/, 'must hold {month} and {year}')
    .optional()
    .describe('How the SDK names its constants for monthly versions, as in `ApiVersion.{month}{year}` for `July25`.'),
  browserPackages: z
    .array(text)
    .optional()
    .describe("Libraries for the browser, whose version says nothing about the requests of the server's SDK."),
});

const responsesSchema = z.strictObject({
  envelope: z
    .json()
    .optional()
    .describe('What the SDK takes off each answer, with `{body}` for the answer. Tried when a bare answer fails.'),
  list: z
    .strictObject({ items: text, more: text.optional() })
    .optional()
    .describe('The members of a page that hold its items and say whether more follow. Default: `data`.'),
  streamEnd: z
    .string()
    .regex(/^.+$/, 'must be one line')
    .optional()
    .describe('The data of the server-sent event that ends a stream. Without it, the stream just closes.'),
});

const signatureSchema = z.strictObject({
  algorithm: z.enum(['sha1', 'sha256', 'sha512']).describe('The hash of the HMAC.'),
  signs: text.describe(
    'What is signed. Besides the usual placeholders: `{body}`, `{url}`, and `{fields}` for sorted form names and values.',
  ),
  encoding: z.enum(['hex', 'base64']),
  secret: z
    .strictObject({ prefix: text.optional(), encoding: z.enum(['text', 'base64', 'hex']) })
    .describe('`text`: the key is the whole secret. `base64` and `hex`: the key is what follows the prefix, decoded.'),
});

const webhooksSchema = z.strictObject({
  body: z.enum(['json', 'form']).optional().describe('JSON unless stated.'),
  signature: signatureSchema.optional().describe('An HMAC. Public-key signatures cannot be described.'),
  headers: z
    .record(headerName, text)
    .optional()
    .describe('Templates for the headers of a delivery. `{signature}` is the encoded HMAC.'),
  type: z
    .strictObject({ path: dottedName.optional(), header: headerName.optional() })
    .optional()
    .describe(
      'Where the event type is: a path in the body, a header, or both, which are then joined as `header.path`.',
    ),
  object: dottedName
    .optional()
    .describe('The path in the body of the object that the event is about. Absent where the body is that object.'),
  envelope: z
    .record(z.string(), z.json())
    .optional()
    .describe("Templates for the body's other fields. A value that is exactly `{timestamp}` is a number."),
  parsers: namesByEcosystem
    .optional()
    .describe('SDK functions that take a raw delivery and give the event, as paths from the module or from a client.'),
  versionedAtProvider: z
    .boolean()
    .optional()
    .describe('Payloads follow an API version that is set at the provider, whatever the code pins.'),
});

export const providerFileSchema = z.strictObject({
  name: text,
  note: text.optional().describe('Shown by `headwater providers`.'),
  sources: z.array(sourceSchema).optional().describe('Each npm or PyPI package is a source without being listed here.'),
  packages: z.array(packageSchema).optional().describe("The provider's SDKs."),
  relatedPackages: z
    .partialRecord(z.enum(ECOSYSTEMS), z.array(packagePattern))
    .optional()
    .describe(
      'Integrations, browser libraries and adapters, each watched once a repository has it. A name may end in `*`, but outside an npm scope such a match is never watched.',
    ),
  settingPrefixes: z
    .array(z.string().regex(/^[A-Z][A-Z\d_]*$/, 'must be in upper snake case'))
    .optional()
    .describe('How its settings begin, as `ACME` in `ACME_API_KEY`, where that is not the id. The longest wins.'),
  hosts: z
    .array(z.string().regex(/^(?:[a-z0-9.-]*\*)?[a-z0-9.-]+$/, 'must be a lower-case host name with no scheme or path'))
    .optional()
    .describe('`*.example.com` stands for any subdomain, and a `*` elsewhere for a part such as a region.'),
  basePath: z
    .string()
    .startsWith('/')
    .optional()
    .describe("Where the API's paths begin, for hosts that also serve a website."),
  apis: z
    .record(text, z.array(z.string().regex(/^(\/|[\w-]+: )\S/, 'must be a path or a header')).min(1))
    .optional()
    .describe(
      'For each API that notices call by a name: its paths, and headers such as `Acme-Beta: threads=v2` that ask for it.',
    ),
  apiVersion: apiVersionSchema.optional().describe('How code pins a version of the API.'),
  webhooks: webhooksSchema
    .optional()
    .describe(
      'How a delivery is laid out. Templates may hold `{id}`, `{type}`, `{timestamp}` (Unix seconds), `{time}` (ISO 8601) and `{apiVersion}`.',
    ),
  responses: responsesSchema.optional().describe("What the provider's answers have that its SDK's types do not show."),
  settings: z
    .record(z.string().regex(/^[a-z\d_]+$/, 'must be in snake case'), text)
    .optional()
    .describe("Made-up values that the SDK accepts for settings, by how the setting's name ends in snake case."),
  error: z
    .json()
    .optional()
    .describe(
      'The body of an error response. `{message}` stands for the explanation, and `{status}` for the HTTP status.',
    ),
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
