import type { ChangeSpec } from '../../schema/changespec.ts';
import { asDraft, draftSpec, type SourceIdentity, type SourceStep } from '../../specs/draft.ts';
import { type PreparedDraft, prepareDraft } from '../../store/specs/add-revision.ts';

/** Changes and types that take a few milliseconds to hash. Fewer are not worth a turn in another process. */
const MANY = 150;

export function prepareDrafts(source: SourceIdentity, steps: SourceStep[]): PreparedDraft[] {
  return steps.map((step) => prepareDraft(draftSpec(source, step)));
}

/** A spec that a person sent, as a draft. A digest that no longer fits shows that they have been at the content. */
export function prepareSubmitted(spec: ChangeSpec): PreparedDraft {
  const draft = asDraft(spec);
  const isEdited = draft.digest !== spec.digest;
  return prepareDraft(isEdited ? asDraft({ ...spec, provenance: { ...spec.provenance, origin: 'human' } }) : draft);
}

/** Whether preparing them would hold up requests. */
export function areLarge(steps: Pick<SourceStep, 'changes' | 'reach'>[], many = MANY): boolean {
  return (
    steps.reduce((size, { changes, reach }) => size + changes.length + Object.keys(reach?.types ?? {}).length, 0) > many
  );
}
