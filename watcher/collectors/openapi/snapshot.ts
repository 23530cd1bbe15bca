// Reads the files of one revision, downloading and parsing only those that changed.
import { partUrl, visitParts } from '../../../diff/openapi/parts.ts';
import { LIMITS } from '../../../diff/openapi/read/limits.ts';
import { HttpError } from '../../../net/errors.ts';
import type { Download } from '../../../net/http.ts';
import { sha256 } from '../../../platform/hash.ts';
import { charsetOf } from '../../../text/decode.ts';
import type { FileTag, GitHubPosition, KnownFile, OpenApiContext } from './state.ts';

export const UNCHANGED = 'unchanged';
export const HOW_TO_ALLOW = "add its origin to the source's allowRefs option";

export type FetchedDocument = { url: string; bytes: Uint8Array; charset?: string; tag: FileTag } | typeof UNCHANGED;

/** A source as it is at one moment or at one commit. `tag` is that of the same file in the baseline. */
export interface Snapshot {
  /** What messages call the root document. */
  label: string;
  position?: GitHubPosition;
  root(tag: FileTag | undefined): Promise<FetchedDocument>;
  /** Undefined where there is no such file. */
  part(name: string, tag: FileTag | undefined): Promise<FetchedDocument | undefined>;
  examples(location: string): Promise<FetchedDocument | undefined>;
}

/** A file that is new has its bytes, and is stored only once the whole revision has proved readable. */
export interface ReadFile extends KnownFile {
  bytes?: Uint8Array;
}

/** The root document, then its parts. */
export async function readFiles(
  context: OpenApiContext,
  snapshot: Snapshot,
  baseline: KnownFile[],
): Promise<ReadFile[]> {
  const known = new Map(baseline.map((file) => [file.name, file]));
  const files: ReadFile[] = [];

  async function take(name: string, reading: FetchedDocument | undefined): Promise<ReadFile | undefined> {
    const file = reading === UNCHANGED ? known.get(name) : reading && (await examine(name, reading));
    if (file) files.push(file);
    return file;
  }

  async function examine(
    name: string,
    { url, bytes, charset = '', tag }: Exclude<FetchedDocument, string>,
  ): Promise<ReadFile> {
    const citation = { sha256: sha256(bytes), url, capturedAt: context.now().toISOString() };
    const earlier = known.get(name);
    if (earlier?.citation.sha256 === citation.sha256) return { ...earlier, charset, tag };
    const addresses = await context.compute('addressesOf', { name: name || snapshot.label, bytes, charset });
    return { name, citation, charset, tag, size: bytes.length, addresses, bytes };
  }

  const root = await take('', await snapshot.root(known.get('')?.tag));
  await visitParts(root?.addresses ?? [], async (name) => take(name, await snapshot.part(name, known.get(name)?.tag)));
  return files;
}

export async function downloadDocument(
  { upstreams, signal }: OpenApiContext,
  url: string,
  tag?: FileTag,
): Promise<FetchedDocument> {
  return documentIn(await upstreams.http.get(url, { validators: tag, maxBytes: LIMITS.bytes, signal }));
}

export function documentIn(answer: Download): FetchedDocument {
  const { notModified, url, bytes, validators } = answer;
  return notModified ? UNCHANGED : { url, bytes, charset: charsetOf(answer), tag: validators };
}

/** A part on the web. One that was there before and is now missing fails the capture: the site may be mid-upload. */
export function downloadPart(
  context: OpenApiContext,
  name: string,
  root: string | undefined,
  tag: FileTag | undefined,
) {
  const url = partUrl(name, root, context.source.options.allowRefs ?? [], HOW_TO_ALLOW);
  return tag ? downloadDocument(context, url.href, tag) : unlessMissing(downloadDocument(context, url.href));
}

export async function unlessMissing<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof HttpError && error.status === 404) return undefined;
    throw error;
  }
}
