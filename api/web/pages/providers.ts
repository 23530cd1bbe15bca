import { html } from 'hono/html';
import { HeadwaterError } from '../../../platform/errors.ts';
import { parseInput } from '../../../platform/validate.ts';
import { type Release, specQuerySchema } from '../../../schema/resources/review.ts';
import { type Source, watchRequestSchema } from '../../../schema/resources/sources.ts';
import { STATUSES } from '../../../schema/vocabulary.ts';
import { plural } from '../../../text/words.ts';
import { moveAdvice } from '../../../watcher/move-advice.ts';
import { sourcesOf } from '../../../watcher/targets.ts';
import { watchAll } from '../../../watcher/watch.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, type HtmlContent, textField, type Visit, type WebPage, withQuery } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, htmlTable, more, section } from '../parts/blocks.ts';
import { filterBy, filters, formFor, post } from '../parts/forms.ts';
import { KIND_NAMES, LEAST_SEVERITIES, releaseSummary } from '../parts/specs.ts';
import { badge, dotted, toneOf } from '../parts/text.ts';
import { sourceTable } from './sources.ts';

function watchForm(visit: Visit, open: boolean): HtmlContent {
  const { text, panel } = formFor(visit, 'watch');
  const controls = [
    text('What to watch', 'target', {
      required: true,
      placeholder: 'npm:stripe',
      hint: 'A catalog id, a URL, npm:NAME, pypi:NAME, openapi:URL, notes:URL, retirements:URL or github:OWNER/REPO',
    }),
    text('Provider', 'provider', { value: visit.id, hint: 'Optional: the id to file it under' }),
    text('Since version', 'since', { hint: 'Optional: each later release gets a draft' }),
  ];
  return visit.isAdmin && panel('Watch a package, document or changelog', 'Watch', controls, open);
}

function healthSummary(sources: Source[]): HtmlContent {
  if (sources.length === 0) return html`<span class="muted">none</span>`;
  return sources.map(({ kind, health }) => {
    const trouble = ['bad', 'warn'].includes(toneOf(health)) || health === 'paused';
    return dotted(toneOf(health), trouble ? `${KIND_NAMES[kind]} (${health})` : KIND_NAMES[kind]);
  });
}

function timelineEntry(release: Release): HtmlContent {
  const status = STATUSES.find((status) => release.specs.some((spec) => spec.status === status)) ?? 'draft';
  return html`<li class="item ${toneOf(release.severity)}" data-item tabindex="-1">
    <time>${release.releasedOn ?? release.specs[0]?.createdAt.slice(0, 10)}</time>
    ${releaseSummary(release, { placed: false })}${badge(status)}</li>`;
}

export function providerPages(parts: AppParts): WebPage[] {
  const { store, catalog } = parts;

  const watch: FormAction = async (form, _, act) => {
    const fields = {
      target: textField(form, 'target'),
      provider: textField(form, 'provider'),
      since: textField(form, 'since'),
    };
    const request = parseForm(watchRequestSchema, fields);
    const sources = await watchAll(parts, sourcesOf(request, await catalog()), act);
    const kinds = [...new Set(sources.map(({ kind }) => KIND_NAMES[kind]))].join(', ');
    const next = moveAdvice(sources, await store.sources.list()) ?? 'Drafts appear as the capture goes on.';
    const message = `Watching ${plural(sources.length, 'source')} (${kinds}). ${next}`;
    return { message, to: `/providers/${sources[0]?.provider ?? ''}` };
  };

  async function renderAll(visit: Visit) {
    const [known, sources, waiting] = [await catalog(), await store.sources.list(), await store.overview.waiting()];
    const released = new Map((await store.overview.providers()).map(({ provider, lastOn }) => [provider, lastOn]));
    const watched = new Set(sources.map(({ provider }) => provider));
    const ids = [...new Set([...watched, ...released.keys()])].sort();
    const list = htmlTable('Providers', ids, {
      Provider: (id) => html`<a href="/providers/${id}"><strong>${known.byId(id)?.name ?? id}</strong></a>`,
      Sources: (id) => healthSummary(sources.filter(({ provider }) => provider === id)),
      Latest: (id) => released.has(id) && html`<time>${released.get(id)}</time>`,
      'To review': (id) =>
        waiting.has(id) &&
        html`<a href="${withQuery('/', { provider: id })}">${plural(waiting.get(id) ?? 0, 'release')}</a>`,
    });
    const offers = known.providers
      .filter(({ id }) => !watched.has(id))
      .map(({ id, name, sources }) => {
        const kinds = [...new Set(sources.map(({ kind }) => KIND_NAMES[kind]))].join(', ');
        return html`<button name="target" value="${id}"><strong><span class="unseen">Watch </span>${name}</strong>
          <small>${kinds}</small></button>`;
      });
    const advice = visit.isAdmin
      ? 'Choose a provider from the catalog below, or name a package of your own.'
      : 'Ask an admin to watch a provider.';
    const body = [
      heading('Providers', 'Each has a timeline of its releases, from every source that tells of them.'),
      ids.length > 0 ? list : empty('Nothing is watched yet.', advice),
      watchForm(visit, false),
      visit.isAdmin && section('Watch a provider from the catalog', post(visit, 'watch', offers, 'catalog')),
    ];
    return { title: 'Providers', body };
  }

  async function renderOne(visit: Visit) {
    const { id: provider, query } = visit;
    const filter = parseInput(
      specQuerySchema,
      { provider, status: query.status, minSeverity: query.severity, cursor: query.cursor },
      'The filter',
    );
    const [known, sources, releases] = [
      (await catalog()).byId(provider),
      await store.sources.list(provider),
      await store.releases.list(filter),
    ];
    const isFiltered = Boolean(query.status || query.severity);
    if (!known && sources.length === 0 && releases.items.length === 0 && !isFiltered) {
      throw new HeadwaterError('not-found', `There is no provider with the id ${provider}.`);
    }
    const controls = [
      filterBy(visit, 'status', 'Any status', STATUSES),
      filterBy(visit, 'severity', 'Any severity', LEAST_SEVERITIES),
    ];
    const timeline = html`<ol class="card items timeline" aria-label="Releases">
      ${releases.items.map(timelineEntry)}</ol>${more(visit, releases.cursor)}`;
    const none = isFiltered
      ? empty('No release matches.', 'Choose another filter.')
      : empty('No release yet.', 'Each new one will appear here, and in the review queue.');
    const title = known?.name ?? provider;
    const body = [
      heading(
        title,
        `${plural(sources.length, 'source')} watched`,
        html`<a class="button" href="${withQuery('/search', { provider })}">Search its changes</a>`,
      ),
      sources.length > 0 && sourceTable(sources, visit),
      watchForm(visit, sources.length === 0 && releases.items.length === 0),
      section('Timeline', releases.items.length > 0 ? timeline : none, filters(visit, controls)),
    ];
    return { title, body };
  }

  return [
    { path: '/providers', render: renderAll, adminActions: { watch } },
    { path: '/providers/:id', under: '/providers', render: renderOne, adminActions: { watch } },
  ];
}
