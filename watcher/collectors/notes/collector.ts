import { z } from 'zod';
import { MAX_NOTES_BYTES, type NotesFormat } from '../../../diff/notes/model/notes.ts';
import { hasPrefix, ownPrefix } from '../../../diff/notes/selection.ts';
import { HttpError } from '../../../net/errors.ts';
import type { Download } from '../../../net/http.ts';
import { publicUrl, webUrl } from '../../../net/urls.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import type { Collector } from '../../collector.ts';
import {
  commitPages,
  currentState,
  isDocument,
  movedNotes,
  type NotesContext,
  type NotesState,
  settleIfUnchanged,
  sharedOptions,
} from './capture.ts';
import type * as tasks from './compute.ts';
import type { PackedRelease } from './packed.ts';
import { signOfStandIn } from './stand-ins.ts';

const options = sharedOptions.extend({ selector: z.string().trim().min(1).max(500).optional() });
type Options = z.infer<typeof options>;

/** The page that shows a file on GitHub, which people copy in place of the file's own address. */
const GITHUB_FILE = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/blob\/([^?]+).*/;
const ACCEPT = 'text/html, application/rss+xml, application/atom+xml, application/feed+json, text/plain, */*;q=0.8';

/** In a location, for a publisher that starts a new page each year. */
const YEAR = '{year}';

async function download(context: NotesContext<Options>, year = context.now().getUTCFullYear()): Promise<Download> {
  const { source, signal } = context;
  try {
    return await context.upstreams.http.get(source.location.replaceAll(YEAR, String(year)), {
      // Dates and verbs are read in English.
      headers: { accept: ACCEPT, 'accept-language': 'en' },
      validators: currentState(context)?.validators,
      maxBytes: MAX_NOTES_BYTES,
      signal,
    });
  } catch (error) {
    // A year's page appears with its first entry.
    const isEarly = year === context.now().getUTCFullYear() && context.now().getUTCMonth() < 2;
    const isMissing = error instanceof HttpError && error.status === 404;
    if (isMissing && isEarly && source.location.includes(YEAR)) return download(context, year - 1);
    throw error;
  }
}

async function collect(context: NotesContext<Options>): Promise<void> {
  const { source, state } = context;
  const answer = await download(context);
  if (await settleIfUnchanged(context, answer)) return;

  const name = publicUrl(source.location);
  const { format, releases, warnings } = await context.compute('readReleases', answer.bytes, {
    name,
    selector: source.options.selector,
    contentType: String(answer.headers['content-type'] ?? ''),
  });
  // A feed with no items is still a feed, but a page with no releases is some other page.

  if ((releases.length === 0 && isDocument(format)) || (state && isStranger(format, releases, state))) {
    const causes = 'It may be empty, a login wall or a bot challenge, or need JavaScript or a selector.';
    throw new HeadwaterError('unavailable', [`No release notes were found at ${name}.`, causes, ...warnings].join(' '));
  }
  const { host, pathname } = new URL(source.location);
  await commitPages(context, [{ answer, releases: followed(releases, format, context) }], {
    name: host + pathname,
    format,
    warnings,
  });
}

/** A maintenance page may have a date in a heading, but has none of the releases of the file that it stands in for. */
function isStranger(format: NotesFormat, releases: PackedRelease[], state: NotesState): boolean {
  if (format !== 'html' || state.format === 'html') return false;
  const known = new Set(state.memory.releases.map(({ to }) => to));
  return !releases.some(({ version, date }) => known.has(version ?? date ?? ''));
}

/** A watch learns of a stand-in when the notes return. A single reading would take it for word that nothing is retired. */
function collectOnce(context: NotesContext<Options>): Promise<void> {
  const { location } = context.source;
  return collect({
    ...context,
    async commit(progress) {
      const sign = signOfStandIn(progress.state, location);
      if (!sign) return context.commit(progress);
      throw new HeadwaterError('unavailable', `${publicUrl(location)} may be an error page: ${sign}.`);
    },
  });
}

function followed(
  releases: PackedRelease[],
  format: NotesFormat,
  { source, state }: NotesContext<Options>,
): PackedRelease[] {
  const { package: owner, prereleases } = source.options;
  const isTagList = owner && (format === 'atom' || format === 'github');
  const prefixes = [...releases, ...(state?.memory.releases ?? [])].map((release) => release.package);
  const prefix = isTagList ? ownPrefix(prefixes, owner.name) : undefined;
  const own = releases.filter((release) => prefix === undefined || hasPrefix(release, prefix));
  const stable = own.filter(({ stage }) => stage !== 'prerelease');
  // A whole changelog with nothing else is that of a product in beta. A feed is only a window.
  return prereleases || (stable.length === 0 && isDocument(format)) ? own : stable;
}

export default {
  location: z
    .string()
    .trim()
    .refine((text) => webUrl(text) !== undefined, 'must be an http or https URL')
    .transform((text) =>
      Object.assign(new URL(text), { hash: '' })
        .href.replace(GITHUB_FILE, 'https://raw.githubusercontent.com/$1/$2')
        .replaceAll(encodeURI(YEAR), YEAR),
    ),
  options,
  moved: movedNotes,
  collect,
  collectOnce,
} satisfies Collector<Options, NotesState, typeof tasks>;
