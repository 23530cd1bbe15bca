import { html } from 'hono/html';
import type { HtmlContent, Markup, Visit } from '../page.ts';
import { csrfField } from '../parts/forms.ts';

/**
 * The form `decision`, at the foot of the window.
 * Reject comes first, so that Enter in the reason can never promote.
 */
export function decisionBar(visit: Visit, promote: string, content: HtmlContent): Markup {
  return html`<form id="decision" method="post" class="bar" aria-label="Decision">
    ${csrfField(visit)}<input type="hidden" name="by-keyboard" value="yes" disabled>
    <div class="row about">${content}</div>
    <input name="reason" required maxlength="2000" autocomplete="off" aria-label="Reason" placeholder="Why reject?"
    data-key="r">
    <button name="do" value="reject">Reject</button>
    <button name="do" value="promote" class="primary" formnovalidate data-key="p">${promote}</button>
  </form>`;
}
