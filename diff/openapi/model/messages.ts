// What an endpoint takes and gives. Swagger 2.0 is read into the form of OpenAPI 3.
import type { Target } from '../../../schema/changespec.ts';
import { type OpenApiDocument, resolve } from '../read/document.ts';
import { childAt, childText, type DocumentNode, documentChildrenOf, isExtension, listAt } from '../read/node.ts';
import type { Endpoint } from './endpoints.ts';

/** A parameter or a header. */
export interface HttpParameter {
  name: string;
  in: Exclude<Target['in'], 'body' | undefined>;
  node: DocumentNode;
  schema: DocumentNode | undefined;
  required: boolean;
  /** How a list or an object is written, as in "form, exploded". */
  style: string;
}

/** A list is `incomplete` where a `$ref` in it dangles. */
export interface HttpParameters {
  /** By what identifies each on the wire. */
  byKey: Map<string, HttpParameter>;
  incomplete: boolean;
  /** The names of those whose `in` is mistyped. They count neither as removed nor, once corrected, as added. */
  unplaced?: string[];
}

export interface MessageBody {
  node: DocumentNode;
  /** Swagger 2.0 names its body parameter. */
  name?: string;
  required: boolean;
  /** By media type, in lower case and without a charset. */
  content: Map<string, { node: DocumentNode; schema: DocumentNode | undefined }>;
}

export interface OperationResponse extends MessageBody {
  headers: HttpParameters;
}

/** Stands for a body whose `$ref` dangles. */
export const UNKNOWN_BODY = 'unknown';

const LOCATIONS = new Map<unknown, HttpParameter['in']>([
  ['path', 'path'],
  ['query', 'query'],
  ['querystring', 'query'],
  ['header', 'header'],
  ['cookie', 'cookie'],
]);
const COLLECTION_STYLES = new Map([
  ['multi', 'form, exploded'],
  ['ssv', 'spaceDelimited'],
  ['pipes', 'pipeDelimited'],
  ['tsv', 'tabDelimited'],
]);

/** A parameter's `in`, which authors also write as `Query` or `formdata`. */
const placeOf = (node: DocumentNode | undefined) => childText(node, 'in')?.trim().toLowerCase();

function hasMistypedPlace(node: DocumentNode | undefined): boolean {
  const place = placeOf(node);
  return place !== undefined && !LOCATIONS.has(place) && place !== 'body' && place !== 'formdata';
}

/** Media types say what these headers hold, and the specification has descriptions of them ignored. */
export function isNegotiation(parameter: Pick<HttpParameter, 'name' | 'in'>): boolean {
  return parameter.in === 'header' && /^(accept|content-type)$/i.test(parameter.name);
}

/** The specification has this parameter ignored: `security` says which credentials are needed. */
function isAuthorization(node: DocumentNode | undefined): boolean {
  return placeOf(node) === 'header' && childText(node, 'name')?.toLowerCase() === 'authorization';
}

export function requiresAuthorizationHeader(endpoint: Endpoint): boolean {
  return declaredParameters(endpoint).some((node) => isAuthorization(node) && node?.value.required === true);
}

export function isForm(mediaType: string): boolean {
  return mediaType === 'application/x-www-form-urlencoded' || mediaType === 'multipart/form-data';
}

export function isSuccessStatus(status: string): boolean {
  return /^[123]/.test(status);
}

function declaredParameters({ document, item, node }: Endpoint): (DocumentNode | undefined)[] {
  return [item, node]
    .flatMap((holder) => documentChildrenOf(childAt(holder, 'parameters')))
    .map((one) => resolve(document, one));
}

export function httpParametersOf(endpoint: Endpoint): HttpParameters {
  const { document } = endpoint;
  const declared = declaredParameters(endpoint);
  const slots = [...endpoint.path.matchAll(/\{([^{}]*)\}/g)].map((match) => match[1]);
  const byKey = new Map<string, HttpParameter>();
  for (const node of declared) {
    const name = childText(node, 'name');
    const location = LOCATIONS.get(placeOf(node));
    if (!node || name === undefined || !location || isAuthorization(node)) continue;
    const slot = slots.includes(name) ? slots.indexOf(name) : name;
    const identity = { path: slot, header: name.toLowerCase(), query: name, cookie: name }[location];
    // Clients send these by themselves, so only a demand for one is news.
    if (isNegotiation({ name, in: location }) && (node.value.required !== true || endpoint.kind === 'webhook'))
      continue;
    byKey.set(`${location} ${identity}`, parameterFrom(document, node, name, location));
  }
  const unplaced = declared.filter(hasMistypedPlace).flatMap((node) => childText(node, 'name') ?? []);
  return { byKey, incomplete: declared.includes(undefined), unplaced };
}

function parameterFrom(
  document: OpenApiDocument,
  node: DocumentNode,
  name: string,
  location: HttpParameter['in'],
): HttpParameter {
  const usual = location === 'query' || location === 'cookie' ? 'form' : 'simple';
  return {
    name,
    in: location,
    node,
    schema:
      childAt(node, 'schema') ??
      (document.isSwagger ? node : childAt(documentChildrenOf(childAt(node, 'content'))[0], 'schema')),
    required: location === 'path' || node.value.required === true,
    style: document.isSwagger
      ? (COLLECTION_STYLES.get(childText(node, 'collectionFormat') ?? '') ?? usual)
      : styleOf(node, usual),
  };
}

/** Of a parameter, or of a field's entry under `encoding`. */
export function styleOf(node: DocumentNode, usual: string): string {
  const style = childText(node, 'style') ?? usual;
  const exploded = (node.value.explode ?? style === 'form') && style !== 'deepObject';
  return `${style}${exploded ? ', exploded' : ''}`;
}

/** The media types that a field's entry under `encoding` lists. */
export function partTypesOf(encoding: DocumentNode | undefined): string[] | undefined {
  return childText(encoding, 'contentType')?.split(',').map(essenceOf);
}

export function requestBodyOf(endpoint: Endpoint): MessageBody | typeof UNKNOWN_BODY | undefined {
  const { document } = endpoint;
  if (document.isSwagger) return swaggerBodyOf(endpoint);
  const written = childAt(endpoint.node, 'requestBody');
  const node = resolve(document, written);
  if (!node) return written && UNKNOWN_BODY;
  return { node, required: node.value.required === true, content: contentOf(document, node) };
}

function swaggerBodyOf(endpoint: Endpoint): MessageBody | typeof UNKNOWN_BODY | undefined {
  const declared = declaredParameters(endpoint);
  if (declared.includes(undefined)) return UNKNOWN_BODY;
  const consumed = swaggerMediaTypes(endpoint, 'consumes');
  const node = declared.findLast((parameter) => placeOf(parameter) === 'body');
  if (node) {
    const content = sameFor(consumed, node, childAt(node, 'schema'));
    return { node, name: childText(node, 'name'), required: node.value.required === true, content };
  }
  const fields = declared.flatMap((parameter) => (parameter && placeOf(parameter) === 'formdata' ? [parameter] : []));
  if (fields.length === 0) return undefined;
  const nameOf = (field: DocumentNode) => childText(field, 'name') ?? '';
  const required = fields.filter((field) => field.value.required === true).map(nameOf);
  const properties = Object.fromEntries(fields.map((field) => [nameOf(field), field.value]));
  const list = childAt(endpoint.node, 'parameters') ?? childAt(endpoint.item, 'parameters') ?? endpoint.entry;
  const form = { ...list, value: { type: 'object', properties, required }, standsIn: true };
  const types = consumed.includes('*/*') ? ['application/x-www-form-urlencoded'] : consumed;
  return { node: form, required: required.length > 0, content: sameFor(types, form, form) };
}

/** By status: `200`, `4XX` or `default`. A response whose `$ref` dangles is undefined. */
export function responsesOf(endpoint: Endpoint): Map<string, DocumentNode | undefined> {
  const { document } = endpoint;
  const written = documentChildrenOf(resolve(document, childAt(endpoint.node, 'responses'))).filter(
    ({ key }) => !isExtension(key),
  );
  return new Map(written.map((response) => [response.key.replace('xx', 'XX'), resolve(document, response)]));
}

export function responseFrom(endpoint: Endpoint, node: DocumentNode): OperationResponse {
  const { document } = endpoint;
  const headers: HttpParameters = { byKey: new Map(), incomplete: false };
  for (const written of documentChildrenOf(childAt(node, 'headers'))) {
    const header = resolve(document, written);
    const key = written.key.toLowerCase();
    if (!header) headers.incomplete = true;
    else if (!isNegotiation({ name: key, in: 'header' }))
      headers.byKey.set(key, parameterFrom(document, header, written.key, 'header'));
  }
  const schema = childAt(node, 'schema');
  const content = schema ? sameFor(swaggerMediaTypes(endpoint, 'produces'), node, schema) : contentOf(document, node);
  return { node, required: false, content, headers };
}

function contentOf(document: OpenApiDocument, holder: DocumentNode): MessageBody['content'] {
  const content: MessageBody['content'] = new Map();
  for (const written of documentChildrenOf(childAt(holder, 'content'))) {
    const node = resolve(document, written) ?? written;
    // OpenAPI 3.2 describes each event of a stream with `itemSchema`.
    content.set(essenceOf(written.key), { node, schema: childAt(node, 'schema') ?? childAt(node, 'itemSchema') });
  }
  return content;
}

function swaggerMediaTypes({ document: { root }, node }: Endpoint, key: 'consumes' | 'produces'): string[] {
  const declared = [listAt(node, key), listAt(root, key)].find((list) => list.length > 0) ?? ['*/*'];
  return declared.map((type) => essenceOf(String(type)));
}

function sameFor(mediaTypes: string[], node: DocumentNode, schema: DocumentNode | undefined): MessageBody['content'] {
  return new Map(mediaTypes.map((type) => [type, { node, schema }]));
}

/** Parameters such as `version=2` select a representation; a charset does not. */
function essenceOf(mediaType: string): string {
  return mediaType
    .toLowerCase()
    .replaceAll(' ', '')
    .replace(/;charset=[^;]*/, '');
}

/** The schema of the body's JSON form, or else of its first. */
export function mainSchemaOf(body: MessageBody | typeof UNKNOWN_BODY | undefined): DocumentNode | undefined {
  if (!body || body === UNKNOWN_BODY) return undefined;
  const forms = [...body.content].filter(([, { schema }]) => schema);
  return (forms.find(([type]) => type.includes('json')) ?? forms[0])?.[1].schema;
}

/** `image/*` and `image/png` overlap, and so do `text/plain` and `text/plain;format=flowed`. */
export function mediaTypesOverlap(type: string, other: string): boolean {
  const covers = (wide: string, narrow: string) =>
    wide === '*/*' || narrow.startsWith(wide.endsWith('/*') ? wide.slice(0, -1) : `${wide};`);
  return type === other || covers(type, other) || covers(other, type);
}
