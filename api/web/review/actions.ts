// What a reviewer does on a release's page.
import { specPage } from '../../../notify/links.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { parseInput } from '../../../platform/validate.ts';
import { severitySchema } from '../../../schema/changespec.ts';
import type { Correction, Decision } from '../../../schema/resources/review.ts';
import type { Store } from '../../../store/store.ts';
import { plural } from '../../../text/words.ts';
import { correctSpec } from '../../editing.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, revisit, textField } from '../page.ts';
import { legibleSpecName } from '../parts/specs.ts';
import { changesBehind, type FactSighting, type ShownFact } from './facts.ts';
import { isDraft, seenIn, seenValue } from './seen.ts';
import { shownRelease } from './shown-release.ts';

type Edit = Omit<Correction['changes'][number], 'id'>;
/** `first` is the first of the chosen facts, as it was shown. */
type Editor = (form: URLSearchParams, first: ShownFact) => Edit;

const QUEUE_AHEAD = 200;

/** The page of the release that follows this spec's in the queue, going round at the end. */
export async function nextInQueue(store: Store, specId: string): Promise<string | undefined> {
  const { items } = await store.releases.list({ status: 'draft', limit: QUEUE_AHEAD });
  const at = items.findIndex(({ specs }) => specs.some(({ id }) => id === specId));
  const lead = (items[at + 1] ?? (at > 0 ? items[0] : undefined))?.specs[0];
  return lead && specPage(lead.id);
}

/** Only what was altered in the form is applied, since the sources of one fact may differ in the rest. */
const correct: Editor = (form, { severity: shown, lead }) => {
  const severity = parseInput(severitySchema, form.get('severity'), 'The severity');
  if (!form.has('replacement')) return { severity };
  const path = textField(form, 'replacement');
  const replacement = path ? ({ path, cardinality: path.includes('[]') ? 'many' : 'one' } as const) : null;
  return { ...(severity !== shown && { severity }), ...(path !== lead.change.replacement?.path && { replacement }) };
};

function alters({ change }: FactSighting, { drop, severity = change.severity, replacement }: Edit): boolean {
  return (
    drop ||
    severity !== change.severity ||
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
      const [first] = await store.review.decide(decision, seenIn(form), act);
      const message = `${done} ${first && legibleSpecName(first.head)}.`;
      const { specs } = await store.releases.get(id);
      if (specs.some(isDraft)) return { message: `${message} This release still has a draft.`, to: specPage(id) };
      return next ? { message: `${message} This is the next in the queue.`, to: next } : { message, to: '/' };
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
    async withdraw(form, _, act) {
      if (!act.reason) throw new HeadwaterError('input', 'A withdrawal needs a reason.');
      for (const { id, digest } of seenIn(form)) await store.review.withdraw(id, digest, act);
      return { message: 'Withdrawn. Subscribers that received it are told.' };
    },
  };
}
