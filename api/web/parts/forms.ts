// Forms post back to their own page, and name their action in `do`.
import { html } from 'hono/html';
import type { HtmlContent, Markup, Visit } from '../page.ts';

/** Each option's value and label. */
export type SelectOptions = readonly (string | readonly [value: string, label: string])[];

export const hidden = (name: string, value: string | undefined) =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`;

export const csrfField = ({ csrf, once }: Visit) => [hidden('csrf', csrf), hidden('once', once)];

export function post(visit: Visit, action: string, content: HtmlContent, style = 'row'): Markup {
  return html`<form method="post" class="${style}">${csrfField(visit)}${hidden('do', action)}${content}</form>`;
}

/** A form that is one button. `subject` names a row of the page. */
export function button(visit: Visit, action: string, label: string, subject?: string): Markup {
  return post(visit, action, html`${hidden('subject', subject)}<button>${label}</button>`);
}

/** For what cannot be undone: a first press says what will happen, and a second does it. */
export function confirmationForm(
  visit: Visit,
  action: string,
  label: string,
  warning: string,
  subject?: string,
): Markup {
  const content = html`${hidden('subject', subject)}<p>${warning}</p><button class="danger">${label}</button>`;
  return html`<details class="confirm"><summary class="button">${label}…</summary>
    ${post(visit, action, content, 'stack card padded')}</details>`;
}

export function options(choices: SelectOptions, chosen: string | null | undefined): HtmlContent {
  return choices.map((choice) => {
    const [value, label] = typeof choice === 'string' ? [choice, choice] : choice;
    return html`<option value="${value}" ${value === chosen && 'selected'}>${label}</option>`;
  });
}

export interface FormField {
  value?: string | null;
  hint?: HtmlContent;
  placeholder?: string;
  required?: boolean;
}

/** The controls of one action's form. If the form was just refused, they hold what was sent. */
export function formFor(visit: Visit, action: string) {
  const sent = visit.refused?.get('do') === action ? visit.refused : undefined;
  const hintOf = (hint: HtmlContent) => hint && html`<small>${hint}</small>`;
  return {
    text(label: string, name: string, { value, hint, placeholder = '', required }: FormField = {}): Markup {
      return html`<label>${label}
        <input name="${name}" value="${sent?.get(name) ?? value}" placeholder="${placeholder}" autocomplete="off"
          autocapitalize="off" spellcheck="false" ${required && 'required'}>
        ${hintOf(hint)}</label>`;
    },

    select: (label: string, name: string, choices: SelectOptions, { value, hint }: FormField = {}) =>
      html`<label>${label} <select name="${name}">${options(choices, sent?.get(name) ?? value)}</select>
        ${hintOf(hint)}</label>`,

    checkbox: (label: HtmlContent, name: string, value: string, checked = false) =>
      html`<label class="choice"><input type="checkbox" name="${name}" value="${value}"
        ${(sent?.getAll(name).includes(value) ?? checked) && 'checked'}> <span>${label}</span></label>`,

    /** The whole form, folded under its title unless it is `open` or was refused. */
    panel(title: string, submit: string, controls: HtmlContent, open = false): Markup {
      const content = html`${controls}<p class="wide"><button class="primary">${submit}</button></p>`;
      return html`<details class="card panel" ${(open || sent) && 'open'}><summary>${title}</summary>
        ${post(visit, action, content, 'fields')}</details>`;
    },
  };
}

/** A form that sets this page's parameters. It keeps those that are named in `kept`. */
export function filters(visit: Visit, controls: HtmlContent, kept: string[] = []): Markup {
  return html`<form class="row filters" role="search" data-filters>
    ${kept.map((name) => hidden(name, visit.query[name]))}${controls}<button class="unscripted">Apply</button></form>`;
}

export function searchBox({ query }: Visit, label: string): Markup {
  return html`<input type="search" name="q" value="${query.q}" maxlength="200" aria-label="${label}"
    placeholder="${label}" data-key="/">`;
}

/** `all` labels the choice of no filter. */
export function filterBy({ query }: Visit, name: string, all: string, choices: SelectOptions): Markup {
  return html`<select name="${name}" aria-label="Filter by ${name}">
    ${options([['', all], ...choices], query[name])}</select>`;
}
