import { draftSpec, type SourceIdentity, type SourceStep } from '../../specs/draft.ts';
import { type PreparedDraft, prepareDraft } from '../../store/specs/add-revision.ts';

/** Changes and types that take a few milliseconds to hash. Fewer are not worth a turn in another process. */
const MANY = 150;

export function prepareDrafts(source: SourceIdentity, steps: SourceStep[]): PreparedDraft[] {
  return steps.map((step) => prepareDraft(draftSpec(source, step)));
}

/** Whether preparing them would hold up requests. */
export function areLarge(steps: SourceStep[]): boolean {
  return (
    steps.reduce((size, { changes, reach }) => size + changes.length + Object.keys(reach?.types ?? {}).length, 0) > MANY
  );
}
