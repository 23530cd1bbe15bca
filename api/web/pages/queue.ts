import { html } from 'hono/html';
import { LRUCache } from 'lru-cache';
import { parseInput } from '../../../platform/validate.ts';
import { type Decision, type Release, releaseQuerySchema } from '../../../schema/resources/review.ts';
import { foldedLine, leadingImpact } from '../../../specs/impact.ts';
import { plural } from '../../../text/words.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, type HtmlContent, revisit, type Visit, type WebPage } from '../page.ts';
import { empty, heading, more } from '../parts/blocks.ts';
import { impactView } from '../parts/findings.ts';
import { filterBy, filters } from '../parts/forms.ts';
import { LEAST_SEVERITIES, releaseSummary } from '../parts/specs.ts';
import { badge } from '../parts/text.ts';
import { decisionBar } from '../review/decision-bar.ts';
import { isTwoSided } from '../review/facts.ts';
import { releaseNames } from '../review/release-names.ts';
import { isDraft, seenIn, seenValue } from '../review/seen.ts';

function row(release: Release, unmentioned: number, { refused }: Visit): HtmlContent {
  const seen = seenValue(release.specs.filter(isDraft));
  return html`<li class="item" data-item tabindex="-1">
    <input type="checkbox" name="seen" value="${seen}" form="decision" aria-label="Select ${release.title}"
    data-item-key="x"
      ${refused?.getAll('seen').includes(seen) && 'checked'}>
    ${releaseSummary(release, { unmentioned, note: impactView(release.impact) })} ${badge(release.severity)}
  </li>`;
}

export function queuePages({ store }: AppParts): WebPage[] {
  const counted = new LRUCache<string, number>({ max: 1000 });

  /** Counting means reading the whole release, so it is done once for each content. */
  async function unmentionedIn(release: Release): Promise<number> {
    if (release.severity !== 'breaking' || !isTwoSided(release)) return 0;
    const key = release.specs.map(({ digest, status }) => digest + status).join();
    const count =
      counted.get(key) ?? (await store.releases.get(release.id)).facts.filter((fact) => fact.unmentioned).length;
    if (!counted.has(key)) await new Promise(setImmediate);
    counted.set(key, count);
    return count;
  }

  async function nothingWaits({ query, isAdmin }: Visit): Promise<HtmlContent> {
    if (query.provider || query.severity)
      return empty('No draft matches.', html`<a href="/">Show the whole queue.</a>`);
    const sources = await store.sources.list();
    if (sources.length === 0) {
      const advice = isAdmin
        ? html`<a class="button primary" href="/providers">Watch a provider</a>`
        : 'Ask an admin to watch a provider.';
      return empty('Nothing is watched yet.', advice);
    }
    if (sources.some(({ capturing }) => capturing)) {
      return empty(
        'Capturing now.',
        html`<span data-refresh>Drafts appear here as <a href="/sources">sources</a> are compared.</span>`,
      );
    }
    return empty(
      'Nothing awaits review.',
      html`The next release from ${plural(sources.length, 'source')} will appear here. See
        <a href="/providers">what came before</a>.`,
    );
  }

  const decide =
    (decision: Decision['decision'], done: string): FormAction =>
    async (form, visit, act) => {
      const decided = await store.review.decide(decision, seenIn(form), act);
      const message = `${done} ${plural(form.getAll('seen').length, 'release')}: ${await releaseNames(store, decided)}.`;
      return { message, to: revisit(visit, {}) };
    };

  async function render(visit: Visit) {
    const { provider, severity: minSeverity, cursor, show } = visit.query;
    const query = parseInput(releaseQuerySchema, { status: 'draft', provider, minSeverity, cursor }, 'The filter');
    const whole = await store.releases.list(query);
    const impact = show === 'all' ? undefined : whole.impacts && leadingImpact(whole.impacts);
    const queue = impact ? await store.releases.list({ ...query, impact }) : whole;
    const folded = impact && whole.impacts && foldedLine(whole.impacts);
    const rest =
      folded &&
      html`<p class="card padded folded">${folded}
      <a href="${revisit(visit, { show: 'all' })}">Show the whole queue</a></p>`;
    const providers = [...(await store.overview.waiting())]
      .sort()
      .map(([id, count]) => [id, `${id} (${count})`] as const);
    const controls = [
      filterBy(visit, 'provider', 'All providers', providers),
      filterBy(visit, 'severity', 'Any severity', LEAST_SEVERITIES),
    ];
    const selection = html`<label class="choice scripted"><input type="checkbox" data-select-all="decision"
      data-key="a"> Select all</label>
      <output data-selected="decision"></output>`;
    const rows: HtmlContent[] = [];
    for (const release of queue.items) rows.push(row(release, await unmentionedIn(release), visit));
    const list = html`<ul class="card items" aria-label="Releases">${rows}</ul>
      ${more(visit, queue.cursor)} ${rest} ${decisionBar(visit, 'Promote selected', selection)}`;
    const about = html`Releases that touch a repository come first, by deadline. A draft is not in force until you or
      <a href="/promotion-rule">a rule</a> promote it.`;
    return {
      title: 'Review',
      body: [
        heading('Review', about, providers.length > 0 && filters(visit, controls, ['show'])),
        queue.items.length > 0 ? list : rest || (await nothingWaits(visit)),
      ],
    };
  }

  return [
    { path: '/', render, actions: { promote: decide('promote', 'Promoted'), reject: decide('reject', 'Rejected') } },
  ];
}
