// The two sides of `headwater diff`, where they are OpenAPI documents in files or at URLs.
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DocumentVersions } from '../../diff/openapi/api-version.ts';
import { compareOpenApi } from '../../diff/openapi/compare.ts';
import { fingerprintOf, stepLabels } from '../../diff/openapi/labels.ts';
import { outOfBounds, partUrl, visitParts } from '../../diff/openapi/parts.ts';
import { assembleDocument, type OpenApiDocument } from '../../diff/openapi/read/document.ts';
import { type ParsedFile, parseFile } from '../../diff/openapi/read/file.ts';
import { LIMITS } from '../../diff/openapi/read/limits.ts';
import { addressesIn } from '../../diff/openapi/read/references.ts';
import type { HttpClient } from '../../net/http.ts';
import { providerIdFor } from '../../providers/provider-id.ts';
import type { Citation } from '../../schema/changespec.ts';
import type { SourceIdentity, SourceStep } from '../../specs/draft.ts';
import { charsetOf } from '../../text/decode.ts';
import { readUserFile } from '../files.ts';

export interface DocumentOptions {
  /** Adds what a scanner needs, which only JSON output shows. */
  reach?: boolean;
  /** Origins and folders that `$ref`s may lead to, besides the document's own. */
  allowRefs?: string[];
}

interface Read {
  url: string;
  bytes: Uint8Array;
  charset?: string;
}

const HOW_TO_ALLOW = 'name its origin or folder with --allow-ref';

export async function compareDocuments(
  oldLocation: string,
  nextLocation: string,
  { reach = false, allowRefs = [] }: DocumentOptions = {},
): Promise<{ source: SourceIdentity; step: SourceStep; versions: DocumentVersions }> {
  const reader = new Reader(allowRefs);
  try {
    const old = await open(reader, oldLocation, 'old');
    const next = await open(reader, nextLocation, 'new');
    const { removesMost, lostEnd, ...comparison } = compareOpenApi(old.document, next.document, { reach });
    const labelled = ({ document, citations }: typeof old) => ({
      version: document.version,
      mark: fingerprintOf(citations),
    });
    const { title } = next.document;
    return {
      source: {
        provider: providerIdFor(title.replace(/\b(API|REST|OpenAPI|v\d+)\b/gi, '')),
        kind: 'openapi',
        location: title,
      },
      step: {
        ...comparison,
        ...stepLabels(labelled(old), labelled(next)),
        name: title,
        artifacts: [...old.citations, ...next.citations],
      },
      versions: [old.document.version, next.document.version],
    };
  } finally {
    await reader.close();
  }
}

async function open(
  reader: Reader,
  location: string,
  side: Citation['side'],
): Promise<{ document: OpenApiDocument; citations: Citation[] }> {
  const capturedAt = new Date().toISOString();
  const { url, bytes, charset } = await reader.document(location);
  const main = await parseFile({ name: isUrl(location) ? url : location, bytes, charset }, 'document');
  const citations: Citation[] = [{ sha256: main.root.file.sha256, url, capturedAt, role: 'document', side, charset }];
  const parts: ParsedFile[] = [];
  await visitParts(addressesIn(main), async (name) => {
    const read = await reader.part(name, isUrl(location) ? url : location);
    if (!read) return undefined;
    const part = await parseFile({ name, bytes: read.bytes, charset: read.charset }, 'part');
    parts.push(part);
    citations.push({
      sha256: part.root.file.sha256,
      url: read.url,
      capturedAt,
      role: 'part',
      side,
      name,
      charset: read.charset,
    });
    return { size: read.bytes.length, addresses: addressesIn(part) };
  });
  return { document: assembleDocument(main, parts), citations };
}

/** Reads what the user named, and whatever lies within its origin or the allowed ones. */
class Reader {
  #http: HttpClient | undefined;
  readonly #trusted: string[];
  readonly #folders = new Map<string, string[]>();

  constructor(readonly allowed: string[]) {
    this.#trusted = allowed.filter((origin) => isUrl(origin) && URL.canParse(origin));
  }

  document(location: string): Promise<Read> {
    if (!isUrl(location)) return readFile(location);
    if (URL.canParse(location)) this.#trusted.push(location);
    return this.#download(location);
  }

  /** Undefined where there is no such file. */
  async part(name: string, root: string): Promise<Read | undefined> {
    if (isUrl(root) || URL.canParse(name)) {
      const url = partUrl(name, isUrl(root) ? root : undefined, this.allowed, HOW_TO_ALLOW);
      return this.#download(url.href).catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
    }
    const written = path.resolve(realpathSync(path.dirname(root)), name);
    const exists = existsSync(written);
    const file = exists ? realpathSync(written) : written;
    if (!this.#foldersFor(root).some((folder) => file.startsWith(path.join(folder, path.sep)))) {
      throw outOfBounds(file, HOW_TO_ALLOW);
    }
    return exists ? readFile(file) : undefined;
  }

  async close(): Promise<void> {
    await this.#http?.close();
  }

  #foldersFor(root: string): string[] {
    const folders = this.#folders.get(root) ?? [
      repositoryOrFolder(realpathSync(path.dirname(root))),
      ...this.allowed.filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder)),
    ];
    this.#folders.set(root, folders);
    return folders;
  }

  async #download(url: string): Promise<Read> {
    const { createUpstreams } = await import('../../net/upstreams.ts');
    this.#http ??= createUpstreams({ env: process.env }).http;
    const trustOrigin = this.#trusted.find(
      (trusted) => URL.canParse(url) && new URL(trusted).origin === new URL(url).origin,
    );
    const answer = await this.#http.get(url, { trustOrigin, maxBytes: LIMITS.bytes });
    return { url: answer.url, bytes: answer.bytes, charset: charsetOf(answer) };
  }
}

async function readFile(file: string): Promise<Read> {
  return { url: pathToFileURL(file).href, bytes: await readUserFile(file, LIMITS.bytes) };
}

function repositoryOrFolder(folder: string): string {
  for (let above = folder; above !== path.dirname(above); above = path.dirname(above)) {
    if (existsSync(path.join(above, '.git'))) return above;
  }
  return folder;
}

function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}
