// A person's changes to a spec. Each makes a new draft revision.

import { HeadwaterError } from '../platform/errors.ts';
import type { Change, ChangeSpec, Replacement } from '../schema/changespec.ts';
import type { Correction, Restoration } from '../schema/resources/review.ts';
import type { Row } from '../schema/tables/tables.ts';
import type { Attribution } from '../store/database/database.ts';
import type { PreparedDraft } from '../store/specs/add-revision.ts';
import type { Submission } from '../store/specs/review.ts';
import { areLarge, prepareSubmitted } from '../watcher/compute/drafts.ts';
import { createComputePool } from '../watcher/compute/pool.ts';
import type { Installation } from './installation.ts';

type Parts = Pick<Installation, 'store' | 'artifacts'>;

/** So many changes and types take about 50 ms to hash and correlate. The reviewer then waits for a process to start. */
const WORTH_A_PROCESS = 1000;

async function prepareApart(spec: ChangeSpec): Promise<PreparedDraft> {
  const pool = createComputePool();
  const task = pool.run({ kind: 'drafts', name: 'prepareSubmitted', args: [spec] }, new AbortController().signal);
  return (await task.finally(pool.close)) as PreparedDraft;
}

function checkReferences({ changes, provenance }: ChangeSpec): void {
  const cited = new Set(provenance.artifacts.map(({ sha256 }) => sha256));
  const ids = new Set<string>();
  for (const { id, evidence } of changes) {
    if (ids.has(id)) throw new HeadwaterError('input', `Two changes have the id ${id}. Give each its own.`);
    ids.add(id);
    const stray = evidence.find(({ sha256 }) => !cited.has(sha256));
    if (stray)
      throw new HeadwaterError(
        'input',
        `Change ${id} cites ${stray.sha256}, which provenance.artifacts does not list.`,
      );
  }
}

/** Stores a spec as a draft, whatever status it claims. With `replaces`, it is an edit of the revision with that digest. */
export async function submitSpec(
  { store, artifacts }: Parts,
  spec: ChangeSpec,
  act: Attribution,
  basis: Omit<Submission, 'absent'> = {},
): Promise<Row<'revisions'>> {
  checkReferences(spec);
  const draft = areLarge([spec], WORTH_A_PROCESS) ? await prepareApart(spec) : prepareSubmitted(spec);
  const absent = new Set<string>();
  for (const { sha256 } of spec.provenance.artifacts) if (!(await artifacts.has(sha256))) absent.add(sha256);
  return store.review.submit(draft, act, { ...basis, absent });
}

/** A summary must not go on pointing at a replacement that a person has corrected. */
function withReplacement(change: Change, replacement: Replacement | undefined): Change {
  const { summary, replacement: before } = change;
  const isStale = before && before.path !== replacement?.path && summary.includes(`\`${before.path}\``);
  const subject = isStale && /^`[^`]+`/.exec(summary)?.[0];
  if (!subject) return { ...change, replacement };
  const fate = replacement ? `is gone, and is now at \`${replacement.path}\`` : 'is gone';
  return { ...change, replacement, summary: `${subject} ${fate}.` };
}

/** Nor must it go on naming a date that a person has corrected. */
function withSunset(change: Change, sunsetOn: string | undefined): Change {
  const { sunsetOn: before, summary, after } = change;
  if (!before || before === sunsetOn) return { ...change, sunsetOn };
  const corrected = summary.replaceAll(before, sunsetOn ?? 'a date that is not known');
  return { ...change, sunsetOn, summary: corrected, after: after === before ? sunsetOn : after };
}

/** The changes that people have dropped since the spec was last drafted from its source, each as it last stood. */
export async function droppedChanges({ specs, overview }: Parts['store'], id: string): Promise<Change[]> {
  const history = await overview.revisions([id]);
  const upToLatest = history.slice(0, history.findIndex(({ latest }) => latest) + 1);
  const drafted = upToLatest.findLastIndex(({ head }) => head.provenance.origin !== 'human');
  const edits = upToLatest.slice(Math.max(drafted, 0));
  if (edits.length < 2) return [];
  const dropped = new Map<string, Change>();
  for (const { revision, latest } of edits) {
    for (const change of (await specs.get(id, revision)).changes) {
      if (latest) dropped.delete(change.id);
      else dropped.set(change.id, change);
    }
  }
  return [...dropped.values()];
}

/** Drops or restores changes, or corrects their severity, replacement or sunset. */
export async function correctSpec(
  parts: Parts,
  id: string,
  correction: Correction,
  act: Attribution,
): Promise<Row<'revisions'>> {
  const spec = await parts.store.specs.get(id);
  const edits = new Map(correction.changes.map((edit) => [edit.id, edit]));
  const dropped = correction.changes.some(({ restore }) => restore) ? await droppedChanges(parts.store, id) : [];
  const present = [...spec.changes, ...dropped.filter((change) => edits.get(change.id)?.restore)];
  const known = new Set(present.map((change) => change.id));
  const unknown = correction.changes.find((edit) => !known.has(edit.id));
  if (unknown && spec.digest === correction.digest)
    throw new HeadwaterError('input', `Spec ${id} has no change with the id ${unknown.id}.`);

  const changes = present.flatMap((change) => {
    const edit = edits.get(change.id);
    if (!edit) return change;
    const { drop, severity = change.severity, replacement = change.replacement, sunsetOn = change.sunsetOn } = edit;
    return drop
      ? []
      : { ...withSunset(withReplacement(change, replacement ?? undefined), sunsetOn ?? undefined), severity };
  });
  return submitSpec(parts, { ...spec, changes }, act, { replaces: correction.digest });
}

/** Makes a new draft with the content of a revision that was rejected, withdrawn or replaced. */
export async function restoreSpec(
  parts: Parts,
  id: string,
  { revision, digest }: Restoration,
  act: Attribution,
): Promise<Row<'revisions'>> {
  const latest = await parts.store.specs.revisionOf(id);
  const spec = await parts.store.specs.get(id, revision);
  if (latest.inForce && spec.revision === latest.revision) {
    throw new HeadwaterError(
      'conflict',
      `Revision ${spec.revision} of spec ${id} is in force. Name another to restore.`,
    );
  }
  return submitSpec(parts, spec, act, { replaces: digest ?? latest.head.digest, restores: spec.revision });
}
