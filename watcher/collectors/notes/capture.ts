// What the `notes` and `github` collectors share: their state, and the way from releases to a commit.

import { z } from 'zod';
import type { NotesFormat } from '../../../diff/notes/model/notes.ts';
import type { NotesMemory } from '../../../diff/notes/news.ts';
import type { RetirementList } from '../../../diff/notes/retirement-list.ts';
import { stepOf } from '../../../diff/notes/step.ts';
import type { Download, Validators } from '../../../net/http.ts';
import { giveWay } from '../../../platform/give-way.ts';
import { canonicalJson, sha256 } from '../../../platform/hash.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { SourceStep } from '../../../specs/draft.ts';
import { RETIREMENT_LIST } from '../../../specs/retired.ts';
import { utcDay } from '../../../text/day.ts';
import { charsetOf } from '../../../text/decode.ts';
import type { CollectContext } from '../../collector.ts';
import { lifecycleNews } from '../lifecycle/step.ts';
import type * as tasks from './compute.ts';
import { type PackedRelease, unpackRelease } from './packed.ts';

export const sharedOptions = z.strictObject({
  /** The package that the notes are about. */
  package: z.strictObject({ ecosystem: z.enum(['npm', 'pypi']), name: z.string().min(1) }).optional(),
  prereleases: z.boolean().optional(),
});

export interface NotesState {
  /** A hash of `since` and the options. When they change, even unchanged bytes are read again. */
  settings: string;
  validators: Validators;
  /** The hash of the last answer, whether or not it was stored. */
  answer: string;
  /** The hashes of the last stored capture. */
  baseline: string[];
  format: NotesFormat;
  memory: NotesMemory;
  /** Absent until the source is read by a release that lists retirements. */
  retirements?: RetirementList;
  lifecycle?: string;
}

export type NotesContext<Options> = CollectContext<Options & z.infer<typeof sharedOptions>, NotesState, typeof tasks>;

export interface NotesPage {
  answer: Download;
  releases: PackedRelease[];
}

export const isDocument = (format: NotesFormat) => format === 'html' || format === 'markdown' || format === 'rst';

const STEPS_AT_ONCE = 50;

const settingsOf = ({ source }: NotesContext<object>) =>
  sha256(canonicalJson({ since: source.since, ...source.options }));

/** The state, unless it was made under other settings. */
export function currentState(context: NotesContext<object>): NotesState | undefined {
  return context.state?.retirements && context.state.settings === settingsOf(context) ? context.state : undefined;
}

export const movedNotes = (state: NotesState): NotesState => ({ ...state, validators: {} });

/** Commits only what the headers say, and gives true, if the answer is the one that was read last time. */
export async function settleIfUnchanged(context: NotesContext<object>, answer: Download): Promise<boolean> {
  const state = currentState(context);
  if (!state || !(answer.notModified || sha256(answer.bytes) === state.answer)) return false;
  const { seen, steps } = await lifecycleNews(context, answer, state.lifecycle);
  const next = { ...state, validators: answer.validators, lifecycle: seen };
  if (JSON.stringify(next.validators) !== JSON.stringify(state.validators) || steps.length > 0) {
    await context.commit({ state: next, baseline: state.baseline, steps });
  }
  return true;
}

/** Drafts what is new in the pages. They are stored only if their releases have changed. */
export async function commitPages(
  context: NotesContext<object>,
  [first, ...others]: [NotesPage, ...NotesPage[]],
  { name, format, warnings }: { name: string; format: NotesFormat; warnings?: string[] },
): Promise<void> {
  const { source, state } = context;
  const pages = [first, ...others];
  const { news, undrafted, memory, ...found } = await context.compute(
    'newsAmong',
    pages.flatMap(({ releases }) => releases),
    state?.memory,
    source.since,
  );
  const changed = found.changed || !state?.retirements;

  const stored: { release: PackedRelease; citation: Citation }[] = [];
  const baseline = changed ? [] : (state?.baseline ?? []);
  for (const { answer, releases } of changed ? pages : []) {
    if (releases.length === 0) continue;
    const origin = { url: answer.url, charset: charsetOf(answer), ...answer.validators };
    const citation = await context.capture(answer.bytes, origin);
    baseline.push(citation.sha256);
    for (const release of releases) stored.push({ release, citation });
  }

  const owner = source.options.package;
  const steps: SourceStep[] = [];
  for (const { index, ...identity } of news) {
    const { release, citation } = stored[index] ?? {};
    if (!release || !citation) continue;
    const stepName = owner?.name ?? (format === 'github' ? release.package : undefined) ?? name;
    steps.push({
      ...stepOf(unpackRelease(release), { ...identity, name: stepName, citation, package: owner }),
      warnings,
    });
    // A backfill may have thousands, and requests are answered in between.
    if (steps.length % STEPS_AT_ONCE === 0) await giveWay();
  }
  const today = utcDay(context.now());
  const page = { undrafted, isWindow: !isDocument(format), today };
  const revised = changed ? await context.compute('reviseRetirements', state?.retirements, stored, page) : undefined;
  if (revised)
    steps.unshift({
      ...revised,
      name: owner?.name ?? name,
      from: null,
      to: RETIREMENT_LIST,
      occurrence: 'list',
      warnings,
    });
  const lifecycle = await lifecycleNews(context, first.answer, state?.lifecycle);
  await context.commit({
    state: {
      settings: settingsOf(context),
      validators: first.answer.validators,
      answer: sha256(first.answer.bytes),
      baseline,
      format,
      memory,
      retirements: revised ?? state?.retirements ?? { changes: [], artifacts: [] },
      lifecycle: lifecycle.seen,
    },
    baseline,
    steps: [...steps, ...lifecycle.steps],
  });
}
