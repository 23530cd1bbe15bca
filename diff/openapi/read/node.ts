// Documents are never expanded or copied. Code moves through them with nodes, which know where they are.

export type DocumentObject = Record<string, unknown>;

interface DocumentFile {
  /** Empty for the root document. For a part, its path relative to the root's folder, or its URL on another origin. */
  name: string;
  sha256: string;
}

/** An object or a list in a document. */
export interface DocumentNode {
  value: DocumentObject;
  file: DocumentFile;
  parent: DocumentNode | undefined;
  key: string;
  /** Its value was made up to stand for what is written here, so its children have no place of their own. */
  standsIn?: boolean;
}

export function isDocumentObject(value: unknown): value is DocumentObject {
  return typeof value === 'object' && value !== null;
}

/** The object or list under a key, if there is one. */
export function childAt(parent: DocumentNode | undefined, key: string): DocumentNode | undefined {
  const value = parent?.value[key];
  if (!parent || !isDocumentObject(value) || !Object.hasOwn(parent.value, key)) return undefined;
  return { value, file: parent.file, parent, key };
}

/** Every child. One that is no object, such as the schema `true` or a key left blank, reads as an empty object. */
export function documentChildrenOf(parent: DocumentNode | undefined): DocumentNode[] {
  if (!parent) return [];
  return Object.keys(parent.value).map((key) => {
    const value = parent.value[key];
    return { value: isDocumentObject(value) ? value : {}, file: parent.file, parent, key };
  });
}

/** The scalar under a key, as text. */
export function childText(node: DocumentNode | undefined, key: string): string | undefined {
  const value = node?.value[key];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The list under a key. A lone value counts as a list of one. */
export function listAt(node: DocumentNode | undefined, key: string): unknown[] {
  const value = node?.value[key];
  if (Array.isArray(value)) return value;
  return value === undefined ? [] : [value];
}

export function isExtension(key: string): boolean {
  return key.startsWith('x-');
}

/** Objects whose keys the author chooses, so that `example` or `x-id` in them is a name and no keyword. */
export const NAME_MAPS: ReadonlySet<string> = new Set([
  'properties',
  'patternProperties',
  'dependentRequired',
  'dependentSchemas',
  'definitions',
  '$defs',
  'schemas',
  'parameters',
  'headers',
  'requestBodies',
  'responses',
  'pathItems',
  'securitySchemes',
  'webhooks',
  'callbacks',
  'mapping',
]);

/** RFC 6901. */
export function pointerOf(node: DocumentNode): string {
  let pointer = '';
  for (let step = node; step.parent; step = step.parent) {
    if (step.standsIn) pointer = '';
    pointer = `/${step.key.replaceAll('~', '~0').replaceAll('/', '~1')}${pointer}`;
  }
  return pointer;
}
