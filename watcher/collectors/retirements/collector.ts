// Watches a public set of retirement data, as a second opinion on the provider's own notices.

import { z } from 'zod';
import type { Validators } from '../../../net/http.ts';
import { publicUrl, webUrl } from '../../../net/urls.ts';
import { sha256 } from '../../../platform/hash.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { RETIREMENT_LIST } from '../../../specs/retired.ts';
import { utcDay } from '../../../text/day.ts';
import type { CollectContext, Collector } from '../../collector.ts';
import type * as tasks from './compute.ts';

const options = z.strictObject({
  /** The provider's name in the set. */
  provider: z.string().trim().min(1).max(100).optional(),
});
type Options = z.infer<typeof options>;

interface State {
  provider?: string;
  validators: Validators;
  /** A hash of each retirement that has been drafted and is still in the set. */
  drafted: string[];
  steps: number;
  baseline: string[];
}

const MAX_BYTES = 16 * 1024 * 1024;

const printOf = ({ target, sunsetOn, replacement }: FoundChange) =>
  sha256(JSON.stringify([target, sunsetOn, replacement])).slice(0, 12);

/** The first capture drafts the whole set, and each later one what is new or has moved. */
async function collect(context: CollectContext<Options, State, typeof tasks>): Promise<void> {
  const { source, state, signal } = context;
  const { provider } = source.options;
  const answer = await context.upstreams.http.get(source.location, {
    headers: { accept: 'application/json' },
    validators: state?.provider === provider ? state?.validators : undefined,
    maxBytes: MAX_BYTES,
    signal,
  });
  if (answer.notModified) return;

  const reading = { name: publicUrl(source.location), provider, providerId: source.provider };
  const { credit, changes } = await context.compute('readRetirementData', answer.bytes, reading);
  const known = new Set(state?.drafted);
  const news = changes.filter((change) => !known.has(printOf(change)));
  const { steps = 0, baseline = [] } = state ?? {};
  const next = { provider, validators: answer.validators, drafted: changes.map(printOf), steps, baseline };
  if (state && news.length === 0) return context.commit({ state: next, baseline });

  const citation = await context.capture(answer.bytes, { url: answer.url, ...answer.validators });
  const { host, pathname } = new URL(source.location);
  const step = {
    name: host + pathname,
    from: null,
    to: steps === 0 ? RETIREMENT_LIST : utcDay(context.now()),
    occurrence: steps + 1,
    artifacts: [{ ...citation, role: 'document' as const }],
    warnings: [`These dates are from ${credit}, and not the provider's own words.`],
    changes: news,
  };
  const drafted = news.length > 0 ? [step] : [];
  await context.commit({
    state: { ...next, steps: steps + drafted.length, baseline: [citation.sha256] },
    baseline: [citation.sha256],
    steps: drafted,
  });
}

export default {
  location: z
    .string()
    .trim()
    .refine((text) => webUrl(text) !== undefined, 'must be an http or https URL')
    .transform((text) => Object.assign(new URL(text), { hash: '' }).href),
  options,
  moved: (state) => ({ ...state, validators: {} }),
  collect,
} satisfies Collector<Options, State, typeof tasks>;
