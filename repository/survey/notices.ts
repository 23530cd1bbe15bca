// Reads the pages and data sets in which providers announce what they retire.

import type { Download, GetOptions, Validators } from '../../net/http.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Provider, ProviderSource } from '../../schema/provider.ts';
import { RETIREMENT_LIST } from '../../specs/retired.ts';
import { type KeptReading, REQUEST_LIMIT_MS, type ReadingOptions, readKept } from './readings.ts';

export type NoticeSource = ProviderSource & { provider: string };

/** Gives the drafts that a service would make when it began to watch the source. */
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

/** An SDK's changelog is left out, since its releases themselves are compared. */
function noticeSourcesOf({ id, sources }: Provider): NoticeSource[] {
  return sources
    .filter(({ kind, options }) => ['notes', 'retirements', 'github'].includes(kind) && !options?.package)
    .map((source) => ({ ...source, provider: id }));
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
  let answer: Notices['answer'];

  async function get(url: string, request?: GetOptions): Promise<Download> {
    const known = copy?.answer?.urlHash === sha256(url) ? copy.answer : undefined;
    const signal = AbortSignal.timeout(REQUEST_LIMIT_MS);
    const download = await upstreams.http.get(url, { ...request, validators: known?.validators, signal });
    answer = { urlHash: sha256(url), sha256: sha256(download.bytes), validators: download.validators };
    if (download.notModified || answer.sha256 === known?.sha256) throw unchanged;
    return download;
  }

  try {
    const specs = await capture(source, { ...upstreams, http: { ...upstreams.http, get } });
    // A maintenance page with a date in a heading reads as notices that retire nothing.
    if (!refresh && listsRetirements(copy?.specs) && !listsRetirements(specs))
      throw new HeadwaterError('unavailable', 'It no longer lists any retirement. If that is right, pass --refresh.');
    return { specs, answer };
  } catch (error) {
    if (copy && error === unchanged) return copy;
    throw error;
  }
}

export async function readNotices(providers: readonly Provider[], options: NoticeOptions): Promise<NoticeReading[]> {
  const read = async (source: NoticeSource) => {
    const reading = await readKept<Notices>([source], options, (copy) => {
      options.progress?.(`Reading the notices of ${source.provider}`);
      return readSource(source, copy, options);
    });
    return { ...reading, source };
  };
  return Promise.all(providers.flatMap(noticeSourcesOf).map(read));
}
