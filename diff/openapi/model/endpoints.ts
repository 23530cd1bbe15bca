// Operations, webhooks and callbacks, whatever the dialect.
import { type OpenApiDocument, resolve } from '../read/document.ts';
import { childAt, childText, type DocumentNode, documentChildrenOf, isExtension } from '../read/node.ts';

export interface Endpoint {
  /** The consumer calls an operation, and is called by a webhook or a callback. */
  kind: 'operation' | 'webhook';
  /** Upper case. */
  method: string;
  /** A path template, or the name of a webhook or a callback. */
  path: string;
  /** Undefined where its `$ref` dangles: it exists, but nothing more is known. */
  node: DocumentNode | undefined;
  /** Where the document lists it. */
  entry: DocumentNode;
  item: DocumentNode;
  document: OpenApiDocument;
}

const METHODS = new Set(['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query']);

export function operationsOf(document: OpenApiDocument): Endpoint[] {
  return entriesOf(document, childAt(document.root, 'paths'))
    .filter(({ key }) => !isExtension(key))
    .flatMap((item) => endpointsIn(document, item, 'operation', item.key));
}

export function webhookEndpointsOf(document: OpenApiDocument): Endpoint[] {
  const items = entriesOf(document, childAt(document.root, 'webhooks') ?? childAt(document.root, 'x-webhooks'));
  return items.flatMap((item) => endpointsIn(document, item, 'webhook', item.key));
}

export function callbacksOf({ document, node }: Endpoint): Endpoint[] {
  return documentChildrenOf(childAt(node, 'callbacks')).flatMap((callback) =>
    entriesOf(document, callback)
      .filter(({ key }) => !isExtension(key))
      .flatMap((item) => endpointsIn(document, item, 'webhook', callback.key)),
  );
}

/** Paths whose `$ref` dangles. What they offer is unknown, which is not the same as nothing. */
export function unknownPaths(document: OpenApiDocument): (path: string) => boolean {
  const maps = ['paths', 'webhooks', 'x-webhooks'].flatMap((key) => childAt(document.root, key) ?? []);
  if (maps.some((map) => !resolve(document, map))) return () => true;
  const items = maps.flatMap((map) => entriesOf(document, map)).filter((item) => !resolve(document, item));
  const unknown = new Set(items.map(({ key }) => templateOf(key)));
  return (path) => unknown.has(templateOf(path));
}

/** A path without the names of its parameters, which never reach the wire. */
export function templateOf(path: string): string {
  return path.replace(/\{[^{}]*\}/g, '{}');
}

/** The base URLs in force for an operation, or else for the document. Empty where none is declared. */
export function serversOf(document: OpenApiDocument, operation?: Endpoint): { urls: string[]; node: DocumentNode } {
  const { root } = document;
  if (document.isSwagger) {
    const host = childText(root, 'host');
    const base = childText(root, 'basePath') ?? '';
    const schemes = Object.values(
      (childAt(operation?.node, 'schemes') ?? childAt(root, 'schemes'))?.value ?? ['https'],
    );
    const urls = host ? schemes.map((scheme) => `${scheme}://${host}${base}`) : [base];
    return { urls: tidy(urls), node: root };
  }
  const declared = [operation?.node, operation?.item, root].map((holder) => childAt(holder, 'servers'));
  const node = declared.find((servers) => childAt(servers, '0'));
  return { urls: tidy(documentChildrenOf(node).map(serverUrl)), node: node ?? root };
}

function serverUrl(server: DocumentNode): string {
  const fill = (variable: string, name: string) =>
    childText(childAt(childAt(server, 'variables'), name), 'default') ?? variable;
  return (childText(server, 'url') ?? '').replace(/\{([^{}]*)\}/g, fill);
}

function tidy(urls: string[]): string[] {
  return [...new Set(urls.map((url) => url.trim().replace(/\/$/, '')))].filter((url) => url !== '');
}

function entriesOf(document: OpenApiDocument, map: DocumentNode | undefined): DocumentNode[] {
  return documentChildrenOf(resolve(document, map));
}

function endpointsIn(
  document: OpenApiDocument,
  written: DocumentNode,
  kind: Endpoint['kind'],
  path: string,
): Endpoint[] {
  const item = resolve(document, written) ?? written;
  const entries = (item === written ? [item] : [item, written]).flatMap((holder) => [
    ...documentChildrenOf(holder).filter(({ key }) => METHODS.has(key)),
    ...documentChildrenOf(childAt(holder, 'additionalOperations')),
  ]);
  return entries.map((entry) => {
    return { kind, method: entry.key.toUpperCase(), path, node: resolve(document, entry), entry, item, document };
  });
}
