import { sha256 } from '../../../platform/hash.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { FoundChange, SourceStep } from '../../../specs/draft.ts';
import { type LifecycleHeaders, type ReceivedHeaders, readLifecycle } from './headers.ts';

export interface LifecycleNews {
  /** Keep this in the source's state, and pass it back as `seen`. */
  seen: string | undefined;
  /** One step when the announcement is new or has changed; otherwise none. */
  steps: SourceStep[];
}

/**
 * Turns a response's Deprecation, Sunset and Link headers into a step that cites them as an artifact of their own.
 * A moved date revises the same spec. Headers that go missing, as on many 304s, retract nothing.
 */
export async function lifecycleNews(
  context: { capture(bytes: Uint8Array, origin: { url: string }): Promise<Citation> },
  response: { url: string; headers: ReceivedHeaders },
  seen: string | undefined,
): Promise<LifecycleNews> {
  const lifecycle = readLifecycle(response.headers, response.url);
  if (!lifecycle) return { seen, steps: [] };
  const bytes = Buffer.from(`${lifecycle.lines.join('\n')}\n`);
  if (sha256(bytes) === seen) return { seen, steps: [] };

  const citation = await context.capture(bytes, { url: response.url });
  const { host, origin, pathname } = new URL(response.url);
  const step: SourceStep = {
    name: host + pathname,
    from: null,
    to: 'deprecation',
    occurrence: 'headers',
    appliesTo: { servers: [origin] },
    artifacts: [{ ...citation, role: 'headers' }],
    changes: [changeOf(lifecycle, pathname, citation.sha256)],
  };
  return { seen: citation.sha256, steps: [step] };
}

function changeOf(lifecycle: LifecycleHeaders, path: string, sha256: string): FoundChange {
  const { lines, deprecatedOn, sunsetOn, successor, explanation } = lifecycle;
  const fate = sunsetOn ? `stops answering on ${sunsetOn}` : 'is deprecated';
  return {
    rule: 'lifecycle-header',
    // Deprecation alone changes no behaviour.
    severity: sunsetOn ? 'breaking' : 'risky',
    action: 'deprecated',
    target: { kind: 'operation', method: 'GET', path },
    summary: `GET ${path} ${fate}.${explanation ? ` See ${explanation}` : ''}`,
    layer: 'wire',
    replacement: successor ? { path: successor, cardinality: 'one' } : undefined,
    effectiveOn: deprecatedOn,
    sunsetOn,
    evidence: lines.map((quote, index) => ({ sha256, pointer: `line:${index + 1}`, quote })),
  };
}
