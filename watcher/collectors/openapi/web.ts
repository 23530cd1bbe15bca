// A document at a URL.
import { LIMITS } from '../../../diff/openapi/read/limits.ts';
import type { Download } from '../../../net/http.ts';
import { publicUrl } from '../../../net/urls.ts';
import { lifecycleNews } from '../lifecycle/step.ts';
import { advance, commitState } from './advance.ts';
import { documentIn, downloadDocument, downloadPart, type Snapshot, unlessMissing } from './snapshot.ts';
import type { OpenApiContext, OpenApiState } from './state.ts';

function snapshotOf(context: OpenApiContext, answer: Download): Snapshot {
  const { location } = context.source;
  // Parts are relative to where the redirects ended, and share the document's credentials on its own origin.
  const { origin, username, password } = new URL(location);
  const base = new URL(answer.url);
  if (base.origin === origin) Object.assign(base, { username, password });
  return {
    label: publicUrl(location),
    root: async () => documentIn(answer),
    part: (name, tag) => downloadPart(context, name, base.href, tag),
    examples: (examples) => unlessMissing(downloadDocument(context, new URL(examples, base).href)),
  };
}

export async function latestOnWeb(context: OpenApiContext): Promise<Snapshot> {
  const { source, upstreams, signal } = context;
  return snapshotOf(context, await upstreams.http.get(source.location, { maxBytes: LIMITS.bytes, signal }));
}

export async function collectFromWeb(context: OpenApiContext, state: OpenApiState): Promise<void> {
  const { source, signal } = context;
  if (source.since && !state.baseline) context.report('a URL has no history, so "since" does not apply');
  const validators = state.baseline?.files[0]?.tag;
  const answer = await context.upstreams.http.get(source.location, { validators, maxBytes: LIMITS.bytes, signal });
  const advanced = await advance(context, state, snapshotOf(context, answer));
  const { seen, steps } = await lifecycleNews(context, answer, state.lifecycle);
  if (steps.length > 0) await commitState(context, { ...advanced, lifecycle: seen }, { steps });
}
