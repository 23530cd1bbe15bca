import path from 'node:path/posix';
import { childAt, childText, type DocumentNode, type DocumentObject, documentChildrenOf } from './node.ts';
import type { Follow } from './references.ts';

export interface SchemaNames {
  byName: Map<string, DocumentNode>;
  byValue: Map<DocumentObject, string>;
  /** The names that the author gave. */
  declared: Set<string>;
}

const STRUCTURE = ['properties', 'allOf', 'oneOf', 'anyOf', 'enum'];
const GENERIC_KEY = /^(\d+|schema|items|allOf|oneOf|anyOf|content|requestBody|responses|properties|.+\/.+)$/;

/**
 * Components have their own names. Any other structured schema that a `$ref` points at, as in a split or a bundled
 * document, is named after its key or its file.
 */
export function nameSchemas(root: DocumentNode, targets: DocumentNode[], follow: Follow): SchemaNames {
  const names: SchemaNames = { byName: new Map(), byValue: new Map(), declared: new Set() };
  const add = (name: string, node: DocumentNode) => {
    names.byName.set(name, node);
    if (!names.byValue.has(node.value)) names.byValue.set(node.value, name);
  };

  const targetOf = (node: DocumentNode | undefined) => {
    const reference = childText(node, '$ref');
    return node && reference !== undefined ? follow(node, reference) : undefined;
  };
  const written =
    childAt(targetOf(childAt(root, 'components')) ?? childAt(root, 'components'), 'schemas') ??
    childAt(root, 'definitions');
  for (const component of documentChildrenOf(targetOf(written) ?? written)) {
    const target = targetOf(component);
    const isIndexEntry = target && target.file !== component.file && !names.byValue.has(target.value);
    add(component.key, isIndexEntry ? target : component);
    names.declared.add(component.key);
  }

  const components = new Set(names.byValue.keys());
  const repeats = new Map<string, number>();
  for (const target of targets) {
    if (names.byValue.has(target.value) || !STRUCTURE.some((keyword) => childAt(target, keyword))) continue;
    if (isWithin(target, components)) continue;
    const name = likelyName(target);
    const nth = (repeats.get(name) ?? (names.byName.has(name) ? 1 : 0)) + 1;
    repeats.set(name, nth);
    add(nth === 1 ? name : `${name} (${nth})`, target);
  }
  return names;
}

function isWithin({ parent }: DocumentNode, values: Set<DocumentObject>): boolean {
  return parent !== undefined && (values.has(parent.value) || isWithin(parent, values));
}

/** Its key, with the operationId before it if it is written inside an operation; or else its file's name. */
function likelyName(node: DocumentNode): string {
  let key: string | undefined;
  for (let step = node; step.parent; step = step.parent) {
    const operation = childText(step, 'operationId');
    if (operation) return key ? `${operation}.${key}` : operation;
    if (!GENERIC_KEY.test(step.key)) key ??= step.key;
  }
  return key ?? (path.parse(node.file.name).name || 'schema');
}
