import { html } from 'hono/html';
import { ArtifactError } from '../../../artifacts/store.ts';
import { specPage } from '../../../notify/links.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { parseInput } from '../../../platform/validate.ts';
import { type Change, type Citation, type Evidence, sha256Schema } from '../../../schema/changespec.ts';
import { downloadResponse } from '../../download.ts';
import type { AppParts } from '../../parts.ts';
import { createExcerpter, type Excerpt } from '../evidence/excerpt.ts';
import type { HtmlContent, Visit, WebPage } from '../page.ts';
import { empty, heading } from '../parts/blocks.ts';
import { legibleSpecName } from '../parts/specs.ts';
import { badge, legible, prose } from '../parts/text.ts';
import { changeDetail } from '../review/fact-view.ts';
import { revisionIn } from '../review/shown-release.ts';
import { artifactLine } from '../review/sources-view.ts';

const SHOWN_EVIDENCE = 6;
const SIDES = { old: 'Before', new: 'After' };

/** Without the indentation that all its lines share. */
function linesView({ lines, remark }: Excerpt): HtmlContent {
  const indent = Math.min(...lines.map(({ text }) => (text ? text.search(/\S/) : Number.POSITIVE_INFINITY)));
  const line = ({ number, text, cited }: Excerpt['lines'][number]) => {
    const shown = legible(text.slice(indent));
    const content = cited ? html`<mark>${shown}</mark>` : html`<span>${shown}</span>`;
    return html`<span class="line" data-number="${number}">${content}</span>`;
  };
  return html`<pre><code>${lines.map(line)}</code></pre>${remark && html`<p class="caution">${remark}</p>`}`;
}

export function evidencePages({ store, artifacts }: AppParts): WebPage[] {
  const excerpt = createExcerpter(artifacts);

  async function figure(evidence: Evidence, { action }: Change, cited: Citation[]): Promise<HtmlContent> {
    const { sha256, side, pointer } = evidence;
    const citation = cited.find((artifact) => artifact.sha256 === sha256);
    const content = await excerpt({ ...evidence, charset: citation?.charset }).then(linesView, (error) => {
      if (error instanceof ArtifactError && error.problem === 'missing') {
        return html`<p class="caution">This installation does not hold the artifact. Import the spec with
          <code>--artifact FILE</code> to give it.</p>`;
      }
      if (error instanceof HeadwaterError) return html`<p class="caution">${legible(error.message)}</p>`;
      throw error;
    });
    // On the side that lacks it, the pointer leads to what would hold it.
    const lacks = side === 'old' ? action === 'added' : side === 'new' && (action === 'removed' || action === 'moved');
    return html`<figure class="excerpt ${lacks ? 'without' : side}">
      <figcaption>${side && html`<strong>${SIDES[side]}${lacks && ', without it'}</strong>`}
      <code>${legible(pointer) || '/'}</code></figcaption>
      ${content}${citation && html`<p class="origin">${artifactLine(citation)}</p>`}</figure>`;
  }

  async function render(visit: Visit) {
    const spec = await store.specs.get(visit.id, revisionIn(visit));
    const change = spec.changes.find(({ id }) => id === visit.query.change);
    if (!change) throw new HeadwaterError('not-found', `Revision ${spec.revision} of this spec has no such change.`);
    const figures = await Promise.all(
      change.evidence.slice(0, SHOWN_EVIDENCE).map((evidence) => figure(evidence, change, spec.provenance.artifacts)),
    );
    const body = [
      heading(
        'Evidence',
        html`<a href="${specPage(spec.id)}" data-key="u">${legibleSpecName(spec)}</a> · each artifact is checked against its
          hash as it is read`,
      ),
      html`<div class="card padded finding"><p class="summary">${badge(change.severity)} ${prose(change.summary)}</p>
        ${changeDetail(change)}</div>`,
      figures.length > 0
        ? html`<div class="excerpts">${figures}</div>`
        : empty('This change cites nothing.', 'Ask its author where it comes from.'),
    ];
    return { title: `Evidence in ${legibleSpecName(spec)}`, body };
  }

  return [
    { path: '/specs/:id/evidence', under: '/', render },
    {
      path: '/artifacts/:id',
      render: async ({ id }) =>
        downloadResponse(id, await artifacts.get(parseInput(sha256Schema, id, "The artifact's hash"))),
    },
  ];
}
