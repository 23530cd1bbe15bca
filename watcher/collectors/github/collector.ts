import { z } from 'zod';
import { isAfter } from '../../../diff/notes/news.ts';
import { hasPrefix, ownPrefix } from '../../../diff/notes/selection.ts';
import { GITHUB_REPOSITORY } from '../../../net/github/client.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import type { Collector } from '../../collector.ts';
import {
  commitPages,
  currentState,
  movedNotes,
  type NotesContext,
  type NotesPage,
  type NotesState,
  settleIfUnchanged,
  sharedOptions,
} from '../notes/capture.ts';
import type { PackedRelease } from '../notes/packed.ts';
import type * as tasks from './compute.ts';

const options = sharedOptions.extend({ tagPrefix: z.string().max(200).optional() });
type Options = z.infer<typeof options>;
type Context = NotesContext<Options>;

/** How far back to look for a first release to follow. Without a token, GitHub allows 60 requests an hour. */
const MOST_PAGES_SEARCHED = 10;
const PAGE_SIZE = 100;
const MOST_LISTED = 1000;

async function collect(context: Context): Promise<void> {
  const { location: name } = context.source;
  const request = { validators: currentState(context)?.validators, perPage: PAGE_SIZE, signal: context.signal };
  const read: NotesPage[] = [];
  let pages: NotesPage[] = [];

  for await (const { answer } of context.upstreams.github.releases(name, request)) {
    if (read.length === 0 && (await settleIfUnchanged(context, answer))) return;
    context.report(`reading page ${read.length + 1} of the releases`);
    const { releases } = await context.compute('readReleases', answer.bytes, { name });
    read.push({ answer, releases });
    pages = followed(read, context);
    if (reachesBack(pages.at(-1)?.releases ?? [], context)) break;
    if (read.length >= MOST_PAGES_SEARCHED && pages.every((page) => page.releases.length === 0)) break;
  }

  const [first, ...others] = pages;
  if (!first) return;
  const { since } = context.source;
  if (since && read.length * PAGE_SIZE >= MOST_LISTED && !reachesBack(pages.at(-1)?.releases ?? [], context)) {
    context.report(
      `GitHub lists only the newest ${MOST_LISTED} releases, so older ones since ${since} are not drafted`,
    );
  }
  const owner = context.source.options.package;
  if (owner && prefixOf(read, context) === undefined && read.some(({ releases }) => releases.length > 0)) {
    throw new HeadwaterError(
      'input',
      `No tag of ${name} is named after ${owner.name}. Set the option tagPrefix to what precedes its versions.`,
    );
  }
  await commitPages(context, [first, ...others], { name, format: 'github' });
}

/** What precedes the version in the tags to follow. Undefined when no prefix stands out. */
function prefixOf(pages: NotesPage[], { source, state }: Context): string | undefined {
  const { tagPrefix, package: owner } = source.options;
  const seen = [...pages.flatMap(({ releases }) => releases), ...(state?.memory.releases ?? [])];
  const prefixes = [...new Set(seen.map((release) => release.package))];
  return (
    tagPrefix ??
    ownPrefix(prefixes, owner?.name ?? source.location) ??
    (prefixes.length === 1 ? prefixes[0] : undefined)
  );
}

function followed(pages: NotesPage[], context: Context): NotesPage[] {
  const { package: owner, prereleases } = context.source.options;
  const prefix = prefixOf(pages, context);
  // A release published while the pages are read pushes another onto two of them.
  const tags = new Set<string | undefined>();
  const follows = (release: PackedRelease) =>
    (prefix === undefined ? !owner : hasPrefix(release, prefix)) &&
    (prereleases || release.stage !== 'prerelease') &&
    tags.size < tags.add(release.id).size;
  return pages.map(({ answer, releases }) => ({ answer, releases: releases.filter(follows) }));
}

/** Whether the pages after this one can hold nothing to draft. */
function reachesBack(releases: PackedRelease[], context: Context): boolean {
  if (releases.length === 0) return false;
  const known = new Set(currentState(context)?.memory.releases.map(({ to }) => to));
  if (known.size > 0) return releases.some(({ version, date }) => known.has(version ?? date ?? ''));
  // One old version is not enough: a backport may stand before newer majors.
  return releases.every((release) => !isAfter(release, context.source.since));
}

export default {
  location: z
    .string()
    .trim()
    .transform((text) => text.replace(/^https:\/\/github\.com\/([^/]+\/[^/]+?)(?:\.git|\/releases)?\/?$/, '$1'))
    .pipe(z.string().regex(GITHUB_REPOSITORY, 'must be OWNER/REPO, such as stripe/stripe-node')),
  options,
  moved: movedNotes,
  collect,
} satisfies Collector<Options, NotesState, typeof tasks>;
