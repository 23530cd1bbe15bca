// One view of a schema for every dialect: `$ref` and `allOf` are merged, and the spellings of null and of an enum agree.

import { HeadwaterError } from '../../../platform/errors.ts';
import type { OpenApiDocument } from '../read/document.ts';
import { LIMITS } from '../read/limits.ts';
import {
  childAt,
  type DocumentNode,
  type DocumentObject,
  documentChildrenOf,
  isDocumentObject,
  listAt,
  pointerOf,
} from '../read/node.ts';

export interface MergedSchema {
  /** The schema object that best stands for the whole. */
  node: DocumentNode;
  /** Its name, or that of the first named schema that it builds on. */
  name: string | undefined;
  /** Every schema object that applies, the outermost first. */
  parts: DocumentNode[];
  /** A `$ref` dangles, so nothing can be said about what is missing. */
  incomplete: boolean;
  nullable: boolean;
  /** Without `null`. Undefined allows any type. */
  types: string[] | undefined;
  /** The allowed values other than null, if they are listed. */
  values: unknown[] | undefined;
  /** Each property's declarations. */
  properties: Map<string, DocumentNode[]>;
  required: Set<string>;
  /** The members of `oneOf` and `anyOf`. */
  branches: DocumentNode[];
}

/** The shapes of one document, each built once. */
export class MergedSchemas {
  readonly #built = new Map<DocumentObject | string, MergedSchema>();
  readonly #ids = new Map<DocumentObject, number>();

  constructor(readonly document: OpenApiDocument) {}

  /** The shape of a value to which all of `nodes` apply. */
  of(nodes: DocumentNode[]): MergedSchema {
    const known = nodes.length === 1 && nodes[0] && this.#built.get(nodes[0].value);
    if (known) return known;
    const starts = nodes.map((node) => this.#skipBareReference(node));
    const [first] = starts;
    if (!first) throw new Error('A shape needs a schema.');
    const key = starts.length === 1 ? first.value : this.#keyOf(starts);
    let shape = this.#built.get(key);
    if (!shape) {
      shape = build(this.document, first, starts);
      this.#built.set(key, shape);
    }
    if (nodes.length === 1 && nodes[0]) this.#built.set(nodes[0].value, shape);
    return shape;
  }

  /** The same text for the same schema objects. */
  #keyOf(nodes: DocumentNode[]): string {
    const ids = nodes.map(({ value }) => {
      if (!this.#ids.has(value)) this.#ids.set(value, this.#ids.size);
      return this.#ids.get(value);
    });
    return [...new Set(ids)].join();
  }

  named(name: string): MergedSchema | undefined {
    const node = this.document.schemas.byName.get(name);
    return node && this.of([node]);
  }

  nameOf(node: DocumentNode): string | undefined {
    return this.document.schemas.byValue.get(node.value);
  }

  #skipBareReference(node: DocumentNode): DocumentNode {
    const reference = node.value.$ref;
    if (typeof reference !== 'string' || Object.keys(node.value).length > 1 || this.nameOf(node)) return node;
    return this.document.follow(node, reference) ?? node;
  }
}

/** The outermost part that has a keyword. */
export function declarerOf(shape: MergedSchema, keyword: string): DocumentNode | undefined {
  for (const part of shape.parts) if (part.value[keyword] !== undefined) return part;
  return undefined;
}

export function keywordOf(shape: MergedSchema, keyword: string): unknown {
  return declarerOf(shape, keyword)?.value[keyword];
}

/** What the parts say under a keyword that holds one schema, such as `items`. */
export function subschemas(shape: MergedSchema, keyword: string): DocumentNode[] {
  return shape.parts.flatMap((part) => (Array.isArray(part.value[keyword]) ? [] : (childAt(part, keyword) ?? [])));
}

function build(document: OpenApiDocument, node: DocumentNode, starts: DocumentNode[]): MergedSchema {
  const shape: MergedSchema = {
    node,
    name: undefined,
    parts: [],
    incomplete: false,
    nullable: false,
    types: undefined,
    values: undefined,
    properties: new Map(),
    required: new Set(),
    branches: [],
  };
  const seen = new Set<DocumentObject>();
  const unions: DocumentNode[][] = [];
  let bases = 0;
  const pending = starts.toReversed();
  for (let part = pending.pop(); part; part = pending.pop()) {
    if (seen.has(part.value)) continue;
    seen.add(part.value);
    shape.parts.push(part);
    shape.name ??= document.schemas.byValue.get(part.value);
    absorb(shape, part);

    const { $ref, allOf, oneOf, anyOf } = part.value;
    if (oneOf) pending.push(...absorbUnion(shape, documentChildrenOf(childAt(part, 'oneOf')), unions));
    if (anyOf) pending.push(...absorbUnion(shape, documentChildrenOf(childAt(part, 'anyOf')), unions));
    if (allOf) for (const member of documentChildrenOf(childAt(part, 'allOf')).reverse()) pending.push(member);
    if (typeof $ref === 'string') {
      if (++bases > LIMITS.bases) {
        throw new HeadwaterError(
          'input',
          `The schema at ${pointerOf(node)} builds on more than the limit of ${LIMITS.bases} others.`,
        );
      }
      const target = document.follow(part, $ref);
      if (target) pending.push(target);
      else shape.incomplete = true;
    }
  }
  // A subtype that inherits its parent's list of subtypes has already made its choice among them.
  const isChosen = (branch: DocumentNode) => {
    const target = typeof branch.value.$ref === 'string' && document.follow(branch, branch.value.$ref);
    return target && seen.has(target.value) && target.value !== branch.parent?.parent?.value;
  };
  shape.branches = unions.filter((union) => !union.some(isChosen)).flat();
  shape.types ??= impliedTypes(shape);
  return shape;
}

function absorb(shape: MergedSchema, part: DocumentNode): void {
  const { value } = part;
  if (value.nullable === true || value['x-nullable'] === true) shape.nullable = true;
  if (value.type !== undefined)
    restrictTypes(
      shape,
      listAt(part, 'type').map((type) => String(type).toLowerCase()),
    );
  if (value.enum !== undefined || value.const !== undefined) restrictValues(shape, listedValues(part));
  if (Array.isArray(value.required)) for (const name of value.required) shape.required.add(String(name));
  for (const property of documentChildrenOf(childAt(part, 'properties'))) {
    // No value fits the schema `false`, so the property cannot be there.
    if (property.parent?.value[property.key] === false) continue;
    const declarations = shape.properties.get(property.key);
    if (declarations) declarations.push(property);
    else shape.properties.set(property.key, [property]);
  }
}

/** Gives the branch that must hold where there is no real choice, as in "this or null". */
function absorbUnion(shape: MergedSchema, members: DocumentNode[], unions: DocumentNode[][]): DocumentNode[] {
  const branches = members.filter((branch) => !isNull(branch));
  if (branches.length < members.length) shape.nullable = true;
  if (branches.length <= 1) return branches;
  if (branches.every((branch) => branch.value.const !== undefined))
    restrictValues(shape, branches.flatMap(listedValues));
  else unions.push(branches);
  return [];
}

function isNull(branch: DocumentNode): boolean {
  const allowed = branch.value.type === undefined ? listedValues(branch) : listAt(branch, 'type');
  return allowed.length === 1 && (allowed[0] === null || (allowed[0] === 'null' && branch.value.type !== undefined));
}

function listedValues(part: DocumentNode): unknown[] {
  return part.value.const === undefined ? listAt(part, 'enum') : [part.value.const];
}

/** Where parts contradict each other, the outermost is what the author meant. */
function restrictTypes(shape: MergedSchema, written: string[]): void {
  if (written.includes('null')) shape.nullable = true;
  const types = written.filter((type) => type !== 'null').map((type) => (type === 'file' ? 'string' : type));
  const common = shape.types?.filter((type) => types.includes(type)) ?? types;
  if (common.length > 0 || !shape.types) shape.types = common;
}

function restrictValues(shape: MergedSchema, listed: unknown[]): void {
  if (listed.includes(null)) shape.nullable = true;
  const allowed = new Set(listed);
  const common = (shape.values ?? listed).filter((value) => value !== null && allowed.has(value));
  if (common.length > 0) shape.values = common;
}

function impliedTypes(shape: MergedSchema): string[] | undefined {
  if (shape.properties.size > 0 || isDocumentObject(keywordOf(shape, 'additionalProperties'))) return ['object'];
  if (declarerOf(shape, 'items') ?? declarerOf(shape, 'prefixItems')) return ['array'];
  return shape.values && [...new Set(shape.values.map(typeOfValue))];
}

function typeOfValue(value: unknown): string {
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}
