import { html } from 'hono/html';
import { type HtmlContent, type Markup, revisit, type Visit } from '../page.ts';

export function heading(title: HtmlContent, about?: HtmlContent, aside?: HtmlContent): Markup {
  return html`<header class="heading"><div><h1>${title}</h1>${about && html`<p>${about}</p>`}</div>
    ${aside && html`<div class="row">${aside}</div>`}</header>`;
}

export function section(title: string, content: HtmlContent, aside?: HtmlContent): Markup {
  return html`<section><header class="subheading"><h2>${title}</h2>
    ${aside && html`<div class="row">${aside}</div>`}</header>${content}</section>`;
}

/** Says that there is nothing, and what to do next. */
export function empty(title: string, advice: HtmlContent): Markup {
  return html`<div class="card empty"><p><strong>${title}</strong></p><p>${advice}</p></div>`;
}

/**
 * Each column is a heading and what it shows of a row.
 * On a phone a row becomes a card, with the headings as labels.
 */
export function htmlTable<Row>(
  name: string,
  rows: readonly Row[],
  columns: Record<string, (row: Row) => HtmlContent>,
): Markup {
  const entries = Object.entries(columns);
  const cells = (row: Row) =>
    entries.map(([label, cell]) => html`<td data-label="${label}"><div>${cell(row) || ''}</div></td>`);
  return html`<div class="card"><table class="list" aria-label="${name}">
    <thead><tr>${entries.map(([label]) => html`<th scope="col">${label}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody>
  </table></div>`;
}

/** Leaves out those that have no value. */
export function pairs(values: Record<string, HtmlContent>): Markup {
  return html`<dl class="pairs">
    ${Object.entries(values).map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export interface Tab {
  label: string;
  value: string | undefined;
  count?: number;
  tone?: string;
}

/** Links that set one parameter of this page. */
export function tabs(visit: Visit, parameter: string, choices: Tab[], current = visit.query[parameter]): Markup {
  const tab = ({ label, value, count, tone }: Tab) =>
    html`<a href="${revisit(visit, { [parameter]: value })}" aria-current="${String(value === current)}">
      ${tone && html`<i class="dot ${tone}"></i>`}<span>${label}</span>
      ${count !== undefined && html`<span class="count">${count.toLocaleString('en-US')}</span>`}</a>`;
  return html`<nav class="tabs" aria-label="Filter by ${parameter}">${choices.map(tab)}</nav>`;
}

/** For a list that is read by cursor. */
export function more(visit: Visit, cursor: string | null): HtmlContent {
  if (!cursor && !visit.query.cursor) return undefined;
  return html`<nav class="pager" aria-label="Pages">
    ${visit.query.cursor && html`<a class="button" href="${revisit(visit, {})}">First page</a>`}
    ${cursor && html`<a class="button" rel="next" href="${revisit(visit, { cursor })}">Next page</a>`}
  </nav>`;
}

/** The visit's page of a list that is held whole, and the links to its neighbours. */
export function paged<Item>(visit: Visit, all: readonly Item[], size: number): { items: Item[]; pager: HtmlContent } {
  const last = Math.ceil(all.length / size);
  const page = Math.max(1, Math.min(Math.trunc(Number(visit.query.page)) || 1, last));
  const items = all.slice((page - 1) * size, page * size);
  const pager = html`<nav class="pager" aria-label="Pages">
    ${page > 1 && html`<a class="button" rel="prev" href="${revisit(visit, { page: page - 1 })}">Previous page</a>`}
    <span class="muted">Page ${page} of ${last}</span>
    ${page < last && html`<a class="button" rel="next" href="${revisit(visit, { page: page + 1 })}">Next page</a>`}
  </nav>`;
  return { items, pager: last > 1 && pager };
}
