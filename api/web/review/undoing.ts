// The ways back from a decision or a correction: withdrawing, and restoring.
import { html } from 'hono/html';
import type { Row } from '../../../schema/tables/tables.ts';
import type { Store } from '../../../store/store.ts';
import { plural } from '../../../text/words.ts';
import { droppedChanges } from '../../editing.ts';
import type { HtmlContent, Visit } from '../page.ts';
import { htmlTable } from '../parts/blocks.ts';
import { formFor, hidden, post } from '../parts/forms.ts';
import { badge, prose } from '../parts/text.ts';
import { seenValue } from './seen.ts';
import type { ShownRelease } from './shown-release.ts';

const SHOWN_DROPPED = 100;

const seenField = (rows: Row<'revisions'>[]) => hidden('seen', seenValue(rows.map(({ head }) => head)));

/** Covers every source that is in force, also behind a draft. It is `folded` where the foot of the window is taken. */
export function withdrawalForm({ history, alone, specs }: ShownRelease, visit: Visit, folded: boolean): HtmlContent {
  const inForce = history.filter((row) => row.inForce && (!alone || row.revision === specs[0]?.revision));
  if (inForce.length === 0) return undefined;
  const about = 'Withdrawing it tells every subscriber that received it.';
  if (folded) {
    const { text, panel } = formFor(visit, 'withdraw');
    const fields = [seenField(inForce), text('Why withdraw?', 'reason', { required: true, hint: about })];
    return panel('Withdraw what is in force', 'Withdraw', fields);
  }
  const content = html`${seenField(inForce)}<span class="muted about">In force. ${about}</span>
    <input name="reason" value="${visit.refused?.get('reason')}" required maxlength="2000" autocomplete="off"
      aria-label="Reason" placeholder="Why withdraw?">
    <button class="danger">Withdraw</button>`;
  return post(visit, 'withdraw', content, 'bar');
}

export function restorationForm({ history, superseded }: ShownRelease, visit: Visit): HtmlContent {
  const latest = history.filter((row) => row.latest);
  const ended = superseded ? latest : latest.filter(({ status }) => status === 'rejected' || status === 'withdrawn');
  if (ended.length === 0) return undefined;
  const statuses = [...new Set(ended.map(({ status }) => status))].join(' or ');
  const subject = ended.length < latest.length ? plural(ended.length, 'source was', 'sources were') : 'This was';
  const about = superseded ? 'This is not the current revision.' : `${subject} ${statuses}.`;
  const content = html`${seenField(ended)}<span class="grow">${about}</span><button>Restore as a draft</button>`;
  return post(visit, 'restore', content, 'card padded row');
}

export async function droppedView(store: Store, { history, alone }: ShownRelease, visit: Visit): Promise<HtmlContent> {
  const edited = alone ? [] : history.filter(({ latest, revision }) => latest && revision > 1);
  const ofSpec = async (row: Row<'revisions'>) =>
    (await droppedChanges(store, row.specId)).map((change) => ({ row, change }));
  const dropped = (await Promise.all(edited.map(ofSpec))).flat();
  if (dropped.length === 0) return undefined;
  const list = htmlTable('Dropped changes', dropped.slice(0, SHOWN_DROPPED), {
    Change: ({ change }) => [badge(change.severity), ' ', prose(change.summary, 300)],
    Action: ({ row, change }) =>
      post(visit, 'restore-change', html`${seenField([row])}${hidden('subject', change.id)}<button>Restore</button>`),
  });
  return html`<details class="card panel"><summary>${plural(dropped.length, 'dropped change')}</summary>${list}</details>`;
}
