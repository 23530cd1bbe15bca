// What a reviewer does on a release's page.

import { z } from 'zod';
import { specPage } from '../../../notify/links.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { parseInput } from '../../../platform/validate.ts';
import { severitySchema } from '../../../schema/changespec.ts';
import type { Correction, Decision } from '../../../schema/resources/review.ts';
import type { Store } from '../../../store/store.ts';
import { plural } from '../../../text/words.ts';
import { correctSpec, restoreSpec } from '../../editing.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, revisit, textField } from '../page.ts';
import { changesBehind, type FactSighting, type ShownFact, sunsetOfFact } from './facts.ts';
import { releaseNames } from './release-names.ts';
import { isDraft, seenIn, seenValue } from './seen.ts';
import { revisionIn, shownRelease } from './shown-release.ts';

type Edit = Omit<Correction['changes'][number], 'id'>;
/** `first` is the first of the chosen facts, as it was shown. */
type Editor = (form: URLSearchParams, first: ShownFact) => Edit;

/** The page of the release that follows this spec's among those that the queue lists, going round at the end. */
export async function nextInQueue(store: Store, specId: string): Promise<string | undefined> {
  const lead = (await store.releases.nextAfter(specId))?.specs[0];
  return lead && specPage(lead.id);
}

/** Only what was altered in the form is applied, since the sources of one fact may differ in the rest. */
const correct: Editor = (form, fact) => {
  const { severity: shown, lead } = fact;
  const severity = parseInput(severitySchema, form.get('severity'), 'The severity');
  if (!form.has('replacement')) return { severity };
  const path = textField(form, 'replacement');
  const replacement = path ? ({ path, cardinality: path.includes('[]') ? 'many' : 'one' } as const) : null;
  const day = parseInput(z.iso.date().optional(), textField(form, 'sunsetOn'), 'The date');
  return {
    ...(severity !== shown && { severity }),
    ...(path !== lead.change.replacement?.path && { replacement }),
    ...(form.has('sunsetOn') && day !== sunsetOfFact(fact) && { sunsetOn: day ?? null }),
  };
};

function alters({ change }: FactSighting, { drop, severity = change.severity, replacement, sunsetOn }: Edit): boolean {
  return (
    drop ||
    severity !== change.severity ||
    (sunsetOn !== undefined && sunsetOn !== (change.sunsetOn ?? null)) ||
    (replacement !== undefined && replacement?.path !== change.replacement?.path)
  );
}

export function reviewActions(parts: AppParts): Record<string, FormAction> {
  const { store } = parts;

  const decide =
    (decision: Decision['decision'], done: string): FormAction =>
    async (form, visit, act) => {
      const id = await store.specs.resolveId(visit.id);
      const next = await nextInQueue(store, id);
      const decided = await store.review.decide(decision, seenIn(form), act);
      const message = `${done} ${await releaseNames(store, decided)}.`;
      const { specs } = await store.releases.get(id);
      if (specs.some(isDraft)) return { message: `${message} This release still has a draft.`, to: specPage(id) };
      if (!next) return { message, to: '/' };
      // The next release has its Promote button in the same place, where a second click would land on it.
      if (!form.has('by-keyboard')) return { message, to: specPage(id) };
      return { message: `${message} This is the next in the queue.`, to: next };
    };

  const edit =
    (editor: Editor, done: string): FormAction =>
    async (form, visit, act) => {
      const { specs, facts, alone } = await shownRelease(store, visit);
      if (seenValue(specs) !== form.get('seen')) {
        throw new HeadwaterError(
          'conflict',
          'This release changed while you were reading it. Here it is as it now stands.',
        );
      }
      const names = form.getAll('fact');
      const first = facts.find(({ name }) => names.includes(name));
      if (!first) throw new HeadwaterError('input', 'Nothing is selected. Tick at least one change.');
      const wanted = editor(form, first);
      const altered = changesBehind(facts, names).filter((sighting) => alters(sighting, wanted));
      if (altered.length === 0) return { message: 'Nothing was changed.' };
      let revision: number | undefined;
      for (const { id, digest } of specs) {
        const changes = altered.flatMap(({ specId, change }) => (specId === id ? { id: change.id, ...wanted } : []));
        if (changes.length > 0) ({ revision } = await correctSpec(parts, id, { digest, changes }, act));
      }
      // A reviewer who is far down a long list goes on from the same place.
      const place = /^\d+$/.test(form.get('place') ?? '') ? `#item-${form.get('place')}` : '';
      const to = revisit(visit, { page: visit.query.page, revision: alone ? revision : null }) + place;
      return { message: `${done} ${plural(names.length, 'change')}, as a new draft revision.`, to };
    };

  return {
    promote: decide('promote', 'Promoted'),
    reject: decide('reject', 'Rejected'),
    correct: edit(correct, 'Corrected'),
    drop: edit(() => ({ drop: true }), 'Dropped'),
    async withdraw(form, visit, act) {
      if (!act.reason) throw new HeadwaterError('input', 'A withdrawal needs a reason.');
      const withdrawn = await store.review.withdraw(seenIn(form), act);
      const { specs } = await store.releases.get(await store.specs.resolveId(visit.id));
      const left = (await store.overview.revisions(specs.map(({ id }) => id))).filter(({ inForce }) => inForce);
      const rest = left.length > 0 ? ` Still in force in this release: ${plural(left.length, 'other source')}.` : '';
      return {
        message: `Withdrawn: ${await releaseNames(store, withdrawn)}. Subscribers that received it are told.${rest}`,
      };
    },
    async restore(form, visit, act) {
      const revision = revisionIn(visit);
      const restored = [];
      for (const { id, digest } of seenIn(form)) restored.push(await restoreSpec(parts, id, { digest, revision }, act));
      return { message: `Restored ${await releaseNames(store, restored)} as a draft.`, to: visit.path };
    },
    async 'restore-change'(form, _, act) {
      const changes = [{ id: form.get('subject') ?? '', restore: true as const }];
      for (const { id, digest } of seenIn(form)) await correctSpec(parts, id, { digest, changes }, act);
      return { message: 'Restored 1 change, as a new draft revision.' };
    },
  };
}
