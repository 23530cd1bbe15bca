// What the drafts that await review do to the repositories that subscribe to their providers.

import { asc, desc, eq, min } from 'drizzle-orm';
import { groupsOf } from '../../platform/groups.ts';
import type { ReleaseImpact } from '../../schema/resources/findings.ts';
import { IMPACTS, type Impact } from '../../schema/vocabulary.ts';
import { impactOfFindings } from '../../specs/impact.ts';
import { isAmong } from '../database/among.ts';
import type { StoreContext } from '../database/database.ts';
import { keptUntilSignal } from '../database/signals.ts';
import type { AllMembers } from '../members/members.ts';
import { awaitsReview } from '../revisions/standing.ts';
import { clearanceOf, type DraftOutline } from './clearance.ts';

export interface QueuedDraft extends DraftOutline {
  specId: string;
  releaseId: string;
  /** Of its most pressing finding, if it has any. */
  urgency: string | undefined;
  isClear: boolean;
}

export interface QueuedRelease {
  id: string;
  state: Impact;
  specIds: string[];
}

/** By impact and deadline. Releases that are alike in those keep the order of their drafts. */
export function queueOf(drafts: readonly QueuedDraft[]): QueuedRelease[] {
  const releases = [...groupsOf(drafts, ({ releaseId }) => releaseId)].map(([id, members]) => {
    const [urgency] = members.flatMap((draft) => draft.urgency ?? []).sort();
    const state: Impact = urgency ? 'touches' : members.every(({ isClear }) => isClear) ? 'clear' : 'unchecked';
    const specIds = members.map(({ specId }) => specId);
    return { id, state, specIds, order: `${IMPACTS.indexOf(state)}${urgency ?? ''}` };
  });
  return releases.sort((a, b) => (a.order < b.order ? -1 : Number(a.order > b.order)));
}

export function impactStore(context: StoreContext, allMembers: AllMembers) {
  const { tables, read, signals } = context;
  const { findings, subscriptions, revisions, specs } = tables;
  const clearance = keptUntilSignal(signals, ['fleet', 'access'], async () =>
    clearanceOf((await allMembers()).values()),
  );
  let judged: { feedEnd: number; isClear: unknown; drafts: QueuedDraft[] } | undefined;

  async function judge(isClear: (draft: DraftOutline) => boolean): Promise<QueuedDraft[]> {
    const { specId, position, provider, rank, datedOn } = revisions;
    const drafts = await read
      .select({ releaseId: specs.releaseId, specId, position, provider, rank })
      .from(revisions)
      .innerJoin(specs, eq(specs.id, specId))
      .where(awaitsReview(tables))
      .orderBy(asc(rank), desc(datedOn), desc(position));
    const touching = await read
      .select({ specId: findings.specId, urgency: min(findings.urgency) })
      .from(findings)
      .groupBy(findings.specId);
    const urgencies = new Map(touching.map((row) => [row.specId, row.urgency ?? undefined]));
    return drafts.map((draft) =>
      Object.assign(draft, { urgency: urgencies.get(draft.specId), isClear: isClear(draft) }),
    );
  }

  return {
    /** Every draft, strongest first and then newest first. They are kept until the feed or the fleet changes. */
    async drafts(feedEnd: number): Promise<QueuedDraft[]> {
      const isClear = await clearance();
      if (judged?.feedEnd !== feedEnd || judged.isClear !== isClear) {
        judged = { feedEnd, isClear, drafts: await judge(isClear) };
      }
      return judged.drafts;
    },

    /** Each of these releases, with whom it touches. */
    async detailed(releases: QueuedRelease[]): Promise<{ id: string; impact: ReleaseImpact }[]> {
      const { specId, summary, verdict, due, exposure, sites, urgency } = findings;
      const { repository } = subscriptions;
      const releaseOf = new Map(
        releases.flatMap(({ id, state, specIds }) =>
          state === 'touches' ? specIds.map((each) => [each, id] as const) : [],
        ),
      );
      const touching = await read
        .select({ specId, repository, sites, summary, verdict, due, exposure })
        .from(findings)
        .innerJoin(subscriptions, eq(subscriptions.id, findings.subscriptionId))
        .where(isAmong(specId, [...releaseOf.keys()]))
        .orderBy(asc(urgency), asc(repository), asc(findings.changeId));
      const found = groupsOf(touching, (row) => releaseOf.get(row.specId));
      return releases.map(({ id, state }) => ({ id, impact: { state, ...impactOfFindings(found.get(id) ?? []) } }));
    },
  };
}
