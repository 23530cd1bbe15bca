import { html } from 'hono/html';
import { HeadwaterError } from '../../../platform/errors.ts';
import { type Source, type SourceDetail, sourceChangeSchema } from '../../../schema/resources/sources.ts';
import { isPackageKind } from '../../../store/watching/addresses.ts';
import { plural } from '../../../text/words.ts';
import { changeSource, shownSource } from '../../../watcher/watch.ts';
import type { AppParts } from '../../parts.ts';
import { type FormAction, type HtmlContent, textField, type Visit, type WebPage } from '../page.ts';
import { parseForm } from '../parse-form.ts';
import { empty, heading, htmlTable, paged, section } from '../parts/blocks.ts';
import { button, confirmationForm, formFor } from '../parts/forms.ts';
import { KIND_NAMES, providerLink } from '../parts/specs.ts';
import { badge, legible, prose, when } from '../parts/text.ts';
import { artifactLine } from '../review/sources-view.ts';

const SOURCES_A_PAGE = 200;
const WORST_FIRST: Source['health'][] = ['failing', 'silent', 'retrying', 'new', 'healthy', 'paused'];

function removalWarning(source: Source): string {
  const advice =
    ' If it has only moved, change its address in Settings: a new source may miss what changed in the move.';
  return `Its specs stay, and no new one is drafted until an admin watches it again.${isPackageKind(source.kind) ? '' : advice}`;
}

function trouble({ health, lastError, lastNewsOn }: Source): HtmlContent {
  if (lastError) return html`<p class="trouble">${prose(lastError, 400)}</p>`;
  return (
    health === 'silent' &&
    html`<p class="trouble">No news since ${lastNewsOn}, far longer than is usual for it. Has it moved?</p>`
  );
}

export function sourceTable(sources: Source[], { now, id }: Visit): HtmlContent {
  return htmlTable('Sources', sources.map(shownSource), {
    ...(!id && { Provider: ({ provider }: Source) => providerLink(provider) }),
    Source: (source) =>
      html`<span class="kind">${KIND_NAMES[source.kind]}</span>
        <a class="subtle" href="/sources/${source.id}">${legible(source.location)}</a>${trouble(source)}`,
    Health: ({ health }) => badge(health),
    'Last success': ({ lastSuccessAt }) => when(lastSuccessAt, now),
    'Next capture': ({ capturing, activity, nextRunAt }) =>
      capturing ? html`<span data-refresh>${legible(activity ?? 'capturing')}…</span>` : when(nextRunAt, now, 'paused'),
  });
}

function settingsForm(source: SourceDetail, visit: Visit): HtmlContent {
  const { text, checkbox, panel } = formFor(visit, 'change');
  const hint = 'If it has moved. The next capture is compared with the last one from the old address';
  return panel('Settings', 'Save', [
    !isPackageKind(source.kind) && text('Address', 'location', { value: source.location, required: true, hint }),
    text('Schedule', 'schedule', { value: source.schedule, required: true, hint: 'A cron line, in UTC' }),
    text('Since version', 'since', { value: source.since, hint: 'Each later release gets a draft' }),
    text('Options', 'options', { value: JSON.stringify(source.options), hint: 'JSON; they depend on the kind' }),
    checkbox('Paused', 'paused', 'yes', source.paused),
  ]);
}

function optionsIn(form: URLSearchParams): unknown {
  try {
    return JSON.parse(textField(form, 'options') ?? '{}');
  } catch (cause) {
    throw new HeadwaterError('input', 'The options are not JSON. Write them as in {"selector": "main"}.', { cause });
  }
}

export function sourcePages(parts: AppParts): WebPage[] {
  const { store } = parts;
  const collect: FormAction = async (_, { id }) => ({
    message: `Queued ${plural((await store.sources.collect(id)).length, 'capture')}.`,
  });

  async function renderAll(visit: Visit) {
    const sources = (await store.sources.list()).sort(
      (a, b) => WORST_FIRST.indexOf(a.health) - WORST_FIRST.indexOf(b.health),
    );
    const { items, pager } = paged(visit, sources, SOURCES_A_PAGE);
    const about = 'A failed capture is never taken for a change. Those in trouble come first.';
    const body =
      sources.length > 0
        ? [heading('Sources', about, button(visit, 'collect', 'Capture all now')), sourceTable(items, visit), pager]
        : [
            heading('Sources', about),
            empty(
              'Nothing is watched yet.',
              html`<a href="/providers">Watch a provider</a>, and its sources appear here.`,
            ),
          ];
    return { title: 'Sources', body };
  }

  async function renderOne(visit: Visit) {
    const { now, isAdmin } = visit;
    const source = shownSource(await store.sources.detail(visit.id));
    const title = `${KIND_NAMES[source.kind]} source of ${source.provider}`;
    const attempts = htmlTable('Attempts', source.attempts, {
      Started: ({ startedAt }) => when(startedAt, now),
      Outcome: ({ outcome }) => badge(outcome),
      Result: ({ error, drafted }) => (error ? prose(error) : drafted > 0 && `Drafted ${plural(drafted, 'spec')}`),
    });
    const controls = [
      button(visit, 'collect', 'Capture now'),
      isAdmin && confirmationForm(visit, 'remove', 'Stop watching', removalWarning(source)),
    ];
    const body = [
      heading(title, html`See the timeline of ${providerLink(source.provider)}.`, controls),
      sourceTable([source], visit),
      isAdmin && settingsForm(source, visit),
      source.attempts.length > 0 && section('Latest attempts', attempts),
      source.captures.length > 0 &&
        section('Latest captures', htmlTable('Captures', source.captures, { Artifact: artifactLine })),
    ];
    return { title, body };
  }

  const adminActions: Record<string, FormAction> = {
    async change(form, { id }, act) {
      const fields = {
        location: textField(form, 'location'),
        schedule: textField(form, 'schedule'),
        since: textField(form, 'since') ?? null,
        options: optionsIn(form),
        paused: form.has('paused'),
      };
      await changeSource(parts, id, parseForm(sourceChangeSchema, fields), act);
      return { message: 'Saved.' };
    },
    async remove(_, { id }, act) {
      await store.sources.remove(id, act);
      return { message: 'The source is no longer watched.', to: '/sources' };
    },
  };

  return [
    { path: '/sources', render: renderAll, actions: { collect } },
    { path: '/sources/:id', under: '/sources', render: renderOne, actions: { collect }, adminActions },
  ];
}
