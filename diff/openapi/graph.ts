// An OpenAPI document as a type graph, for the scanner and for generating payloads.
import type { Member, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { type Endpoint, operationsOf, webhookEndpointsOf } from './model/endpoints.ts';
import { eventTypeOf } from './model/events.ts';
import { httpParametersOf, mainSchemaOf, requestBodyOf, responseFrom, responsesOf } from './model/messages.ts';
import { keywordOf, type MergedSchema, MergedSchemas, subschemas } from './model/shape.ts';
import { schemaVariantsOf } from './model/variants.ts';
import { unwrapped } from './model/wrappers.ts';
import type { OpenApiDocument } from './read/document.ts';
import { childText, type DocumentNode, type DocumentObject, isDocumentObject } from './read/node.ts';

const PRIMITIVES = new Map<string, TypeRef>([
  ['string', 'string'],
  ['integer', 'number'],
  ['number', 'number'],
  ['boolean', 'boolean'],
]);

const RESHAPING = new Set(['$ref', 'allOf', 'oneOf', 'anyOf', 'enum', 'const', 'x-nullable']);

/** Only schemas with no name are written out in place, and few of those nest deeply. */
const DEEPEST = 24;

/** An operation's `request` holds its parameters beside the fields of its body; its `response` is the first success. */
export function openApiGraph(document: OpenApiDocument, shapes = new MergedSchemas(document)): TypeGraph {
  const builder = new GraphBuilder(shapes);
  const types = [...document.schemas.byName].map(([name, node]) => [name, builder.define(shapes.of([node]), 0)]);
  const operations = operationsOf(document).map((operation) => [
    `${operation.method} ${operation.path}`,
    {
      id: childText(operation.node, 'operationId'),
      request: builder.request(operation),
      response: builder.response(operation),
    },
  ]);
  const events = webhookEndpointsOf(document).map((webhook) => [
    eventTypeOf(shapes, webhook),
    builder.typeAt(mainSchemaOf(requestBodyOf(webhook))) ?? 'unknown',
  ]);
  return {
    modules: {},
    types: Object.fromEntries(types),
    operations: Object.fromEntries(operations),
    events: Object.fromEntries(events),
  };
}

class GraphBuilder {
  readonly #uses = new Map<MergedSchema, TypeRef>();

  constructor(readonly shapes: MergedSchemas) {}

  typeAt(schema: DocumentNode | undefined): TypeRef | undefined {
    return schema && this.#use(this.shapes.of([schema]), 0);
  }

  request(operation: Endpoint): TypeRef | undefined {
    const body = this.typeAt(mainSchemaOf(requestBodyOf(operation)));
    const parameters = [...httpParametersOf(operation).byKey.values()];
    if (parameters.length === 0) return body;
    const members = Object.fromEntries(
      parameters.map(({ name, schema, node, required }) => [name, this.#member([schema ?? node], required, 0)]),
    );
    if (typeof body === 'object' && 'members' in body) return { members: { ...members, ...body.members } };
    return body ? { union: [body, { members }] } : { members };
  }

  response(operation: Endpoint): TypeRef | undefined {
    const responses = responsesOf(operation);
    const successes = [...responses.keys()].filter((status) => status.startsWith('2'));
    const statuses = successes.length > 0 ? successes : ['default'];
    const nodes = statuses.flatMap((status) => responses.get(status) ?? []);
    return this.typeAt(nodes.map((node) => mainSchemaOf(responseFrom(operation, node))).find(Boolean));
  }

  define(shape: MergedSchema, depth: number): TypeRef {
    const forms =
      shape.branches.length > 0
        ? schemaVariantsOf(this.shapes, shape).flatMap(
            (variant) => this.#reference(variant) ?? this.#forms(variant, depth),
          )
        : this.#forms(shape, depth);
    return unionOf(shape.nullable ? [...forms, 'null'] : forms);
  }

  #reference(shape: MergedSchema): TypeRef | undefined {
    return shape.name !== undefined && unwrapped(this.shapes, shape) ? { ref: shape.name } : undefined;
  }

  #use(shape: MergedSchema, depth: number): TypeRef {
    const reference = this.#reference(shape);
    if (reference) return shape.nullable ? { union: [reference, 'null'] } : reference;
    let type = this.#uses.get(shape);
    if (!type) {
      // A schema with no name that holds itself is cut off here.
      this.#uses.set(shape, 'unknown');
      type = depth > DEEPEST ? 'unknown' : this.define(shape, depth + 1);
      this.#uses.set(shape, type);
    }
    return type;
  }

  #forms(shape: MergedSchema, depth: number): TypeRef[] {
    if (shape.values && !shape.values.some(isDocumentObject)) {
      const isText = String(shape.types) === 'string';
      return shape.values.map((value) => ({ literal: isText ? String(value) : (value as string | number | boolean) }));
    }
    return (shape.types ?? ['unknown']).map((type) => {
      if (type === 'array') return { array: this.#contents(shape, 'items', depth) };
      return type === 'object' ? this.#object(shape, depth) : (PRIMITIVES.get(type) ?? 'unknown');
    });
  }

  #contents(shape: MergedSchema, keyword: string, depth: number): TypeRef {
    const nodes = subschemas(shape, keyword);
    return nodes.length > 0 ? this.#use(this.shapes.of(nodes), depth) : 'unknown';
  }

  #object(shape: MergedSchema, depth: number): TypeRef {
    if (shape.properties.size === 0) return { map: this.#contents(shape, 'additionalProperties', depth) };
    const members = Object.fromEntries(
      [...shape.properties].map(([name, nodes]) => [name, this.#member(nodes, shape.required.has(name), depth)]),
    );
    const own = depth === 0 ? this.shapes.nameOf(shape.node) : undefined;
    const parents = shape.parts.flatMap((part) => this.shapes.nameOf(part) ?? []).filter((name) => name !== own);
    return parents.length > 0 ? { members, extends: parents } : { members };
  }

  #member(nodes: DocumentNode[], isRequired: boolean, depth: number): Member {
    const plain = nodes.length === 1 ? nodes[0]?.value : undefined;
    // Most members are plain scalars, for which a shape would be wasted.
    const scalar = plain && scalarOf(plain);
    const shape = scalar ? undefined : this.shapes.of(nodes);
    const member: Member = { type: shape ? this.#use(shape, depth) : (scalar ?? 'unknown') };
    const format = shape ? keywordOf(shape, 'format') : plain?.format;
    if (!isRequired) member.optional = true;
    if ((shape ? keywordOf(shape, 'deprecated') : plain?.deprecated) === true) member.deprecated = '';
    if (typeof format === 'string') member.format = format;
    return member;
  }
}

function scalarOf(schema: DocumentObject): TypeRef | undefined {
  const primitive = typeof schema.type === 'string' ? PRIMITIVES.get(schema.type) : undefined;
  if (!primitive) return undefined;
  for (const keyword in schema) if (RESHAPING.has(keyword)) return undefined;
  return schema.nullable === true ? { union: [primitive, 'null'] } : primitive;
}

function unionOf(forms: TypeRef[]): TypeRef {
  const union = forms.length > 1 ? [...new Set(forms)] : forms;
  return union.length > 1 ? { union } : (union[0] ?? 'unknown');
}
