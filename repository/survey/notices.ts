// Reads the pages, data sets and OpenAPI documents in which providers announce what they retire.

import type { HostUse, Inventory } from '../../inventory/inventory.ts';
import { isTestFile } from '../../languages/languages.ts';
import type { Download, GetOptions, Validators } from '../../net/http.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { soleItem } from '../../platform/sole-item.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Provider, ProviderSource } from '../../schema/provider.ts';
import { RETIREMENT_LIST } from '../../specs/retired.ts';
import { type KeptReading, REQUEST_LIMIT_MS, type ReadingOptions, readKept } from './readings.ts';

export type NoticeSource = ProviderSource & { provider: string };

/** Gives the drafts of what the source says as it stands. */
export type CaptureSource = (source: NoticeSource, upstreams: Upstreams) => Promise<ChangeSpec[]>;

interface Notices {
  specs: ChangeSpec[];
  /** The answer that they were read from, for a source that is one document. */
  answer?: { urlHash: string; sha256: string; validators: Validators };
}

export type NoticeReading = KeptReading<Notices> & { source: NoticeSource };

interface NoticeOptions extends ReadingOptions {
  upstreams: Upstreams;
  capture: CaptureSource;
  progress?(message: string): void;
}

/** A document has megabytes, and tells of an end months ahead. */
const DOCUMENT_FRESH_MS = 86_400_000;

/** The first place outside tests at which the code has the provider's host. */
export function rawCallOf(id: string, { hosts }: Inventory): HostUse | undefined {
  return hosts.find(({ provider, file }) => provider === id && !isTestFile(file));
}

/** Whether the code calls the provider in a way that no comparison of an SDK's releases speaks for. */
function needsDocument(provider: Provider, inventory: Inventory): boolean {
  const sdks = inventory.packages.filter((found) => found.direct && found.provider === provider.id);
  return rawCallOf(provider.id, inventory) !== undefined || sdks.some(({ ecosystem }) => !isWatchable(ecosystem));
}

/** An SDK's changelog is left out, since its releases themselves are compared. */
function noticeSourcesOf(provider: Provider, inventory: Inventory): NoticeSource[] {
  const kinds = ['notes', 'retirements', 'github', ...(needsDocument(provider, inventory) ? ['openapi'] : [])];
  return provider.sources
    .filter(({ kind, options }) => kinds.includes(kind) && !options?.package)
    .map((source) => ({ ...source, provider: provider.id }));
}

const listsRetirements = (specs: readonly ChangeSpec[] = []) =>
  specs.some(({ to, changes }) => to === RETIREMENT_LIST && changes.length > 0);

/**
 * Every reading is a first capture, so that the result does not depend on what this machine has seen before.
 * The request is conditional all the same, and the capture ends as soon as the answer proves to be the copy's.
 */
async function readSource(source: NoticeSource, copy: Notices | undefined, options: NoticeOptions) {
  const { upstreams, capture, refresh } = options;
  const unchanged = new Error('The source has not changed.');
  const answers: Notices['answer'][] = [];

  async function get(url: string, request?: GetOptions): Promise<Download> {
    const known = copy?.answer?.urlHash === sha256(url) ? copy.answer : undefined;
    const signal = AbortSignal.timeout(REQUEST_LIMIT_MS);
    const download = await upstreams.http.get(url, { ...request, validators: known?.validators, signal });
    const answer = { urlHash: sha256(url), sha256: sha256(download.bytes), validators: download.validators };
    answers.push(answer);
    if (download.notModified || answer.sha256 === known?.sha256) throw unchanged;
    return download;
  }

  try {
    const specs = await capture(source, { ...upstreams, http: { ...upstreams.http, get } });
    // An operation leaves a document when it ends, but a page of notices keeps the past.
    if (!refresh && source.kind !== 'openapi' && listsRetirements(copy?.specs) && !listsRetirements(specs))
      throw new HeadwaterError('unavailable', 'It no longer lists any retirement. If that is right, pass --refresh.');
    return { specs, answer: soleItem(answers) };
  } catch (error) {
    if (copy && error === unchanged) return copy;
    throw error;
  }
}

export async function readNotices(inventory: Inventory, options: NoticeOptions): Promise<NoticeReading[]> {
  const read = async (source: NoticeSource) => {
    const isDocument = source.kind === 'openapi';
    const freshMs = isDocument ? DOCUMENT_FRESH_MS : undefined;
    const reading = await readKept<Notices>([source], { ...options, freshMs }, (copy) => {
      options.progress?.(`Reading the ${isDocument ? 'OpenAPI document' : 'notices'} of ${source.provider}`);
      return readSource(source, copy, options);
    });
    return { ...reading, source };
  };
  return Promise.all(inventory.providers.flatMap((provider) => noticeSourcesOf(provider, inventory)).map(read));
}
