import { compareOpenApi } from '../../../diff/openapi/compare.ts';
import { loadDocument } from '../../../diff/openapi/read/document.ts';
import { type FileBytes, parseFile } from '../../../diff/openapi/read/file.ts';
import { addressesIn } from '../../../diff/openapi/read/references.ts';
import { sunsetsInDocument } from '../../../diff/openapi/sunsets.ts';
import { readTarball } from '../../../diff/sdk/package/tarball.ts';

/** A root document, then its parts. */
export type DocumentBytes = [root: FileBytes, ...parts: FileBytes[]];

/** The other files that a file refers to. Throws if it is not JSON or YAML. */
export async function addressesOf(file: FileBytes): Promise<string[]> {
  return addressesIn(await parseFile(file, 'part'));
}

/** The JSON and YAML files of a repository's archive, by path. */
export function documentsInArchive(archive: Uint8Array): Promise<Map<string, Uint8Array>> {
  return readTarball(archive, (file) => /\.(?:json|ya?ml)$/i.test(file));
}

/** Reads a document, and compares it with the one before if there is one. Throws if it is not OpenAPI. */
export async function readRevision([root, ...parts]: DocumentBytes, previous?: DocumentBytes) {
  const next = await loadDocument(root, parts);
  const old = previous && (await loadDocument(previous[0], previous.slice(1)));
  const comparison = old && compareOpenApi(old, next, { reach: true });
  return { title: next.title, oldTitle: old?.title, version: next.version, comparison };
}

export async function readSunsets([root, ...parts]: DocumentBytes) {
  const document = await loadDocument(root, parts);
  return { title: document.title, ...sunsetsInDocument(document) };
}
