// A person's changes to a spec. Each makes a new draft revision.

import { HeadwaterError } from '../platform/errors.ts';
import type { Change, ChangeSpec, Replacement } from '../schema/changespec.ts';
import type { Correction } from '../schema/resources/review.ts';
import type { Row } from '../schema/tables/tables.ts';
import { asDraft } from '../specs/draft.ts';
import type { Attribution } from '../store/database/database.ts';
import type { Installation } from './installation.ts';

type Parts = Pick<Installation, 'store' | 'artifacts'>;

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
  replaces?: string,
): Promise<Row<'revisions'>> {
  checkReferences(spec);
  let draft = asDraft(spec);
  // A digest that no longer fits shows that a person has been at the content.
  if (draft.digest !== spec.digest) draft = asDraft({ ...spec, provenance: { ...spec.provenance, origin: 'human' } });
  const absent = new Set<string>();
  for (const { sha256 } of spec.provenance.artifacts) if (!(await artifacts.has(sha256))) absent.add(sha256);
  return store.review.submit(draft, act, { replaces, absent });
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

/** Drops changes, or corrects their severity or replacement. */
export async function correctSpec(
  parts: Parts,
  id: string,
  correction: Correction,
  act: Attribution,
): Promise<Row<'revisions'>> {
  const spec = await parts.store.specs.get(id);
  const edits = new Map(correction.changes.map((edit) => [edit.id, edit]));
  const known = new Set(spec.changes.map((change) => change.id));
  const unknown = correction.changes.find((edit) => !known.has(edit.id));
  if (unknown && spec.digest === correction.digest)
    throw new HeadwaterError('input', `Spec ${id} has no change with the id ${unknown.id}.`);

  const changes = spec.changes.flatMap((change) => {
    const { drop, severity = change.severity, replacement = change.replacement } = edits.get(change.id) ?? {};
    return drop ? [] : { ...withReplacement(change, replacement ?? undefined), severity };
  });
  return submitSpec(parts, { ...spec, changes }, act, correction.digest);
}
