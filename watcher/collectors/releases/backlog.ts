// Works through the planned steps one by one. A step that fails stays pending, and the others go on.
import { HttpError } from '../../../net/errors.ts';
import { dayOf, type PackageRelease } from '../../../net/package-index.ts';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import type { SourceStep } from '../../../specs/draft.ts';
import { plural } from '../../../text/words.ts';
import { type BrokenRelease, type ComparedPair, comparePair, type ReleaseArchives } from './compare.ts';
import type { History } from './history.ts';
import { detourSteps } from './plan.ts';
import type { PendingStep, ReleaseContext, ReleaseState } from './state.ts';

/** One capture of one package. `state` is changed in place and saved by `commit`. */
export interface Capture extends Omit<ReleaseArchives, 'archives'> {
  context: ReleaseContext;
  state: ReleaseState;
  history: History;
  commit(steps: SourceStep[], recheckIn?: number): Promise<void>;
  /** The changes and the citation that say these releases are withdrawn. */
  tellWithdrawn(releases: PackageRelease[]): Promise<Pick<SourceStep, 'changes' | 'artifacts'>>;
}

/** A long backfill stops this often to look for newer releases, and to give other sources a turn. */
const SLICE_MS = 300_000;
/** So many outages in one capture mean that the registry is down; so many of one step, that the release is broken. */
const MOST_OUTAGES = 3;

function isOutage(error: unknown): error is HttpError {
  return error instanceof HttpError && error.kind === 'unavailable';
}

async function draft(capture: Capture, step: PendingStep, { comparison, old, next, parts }: ComparedPair) {
  const { state } = capture;
  const { from, to } = step;
  const release = capture.listed.get(to);
  const withdrawal = await capture.tellWithdrawn(release?.withdrawn ? [release] : []);
  state.pending = state.pending.filter((other) => other !== step);
  state.drafted.push({ from, to });
  Object.assign(state.archives, { [from]: old, [to]: next });
  await capture.commit([
    {
      ...comparison,
      name: capture.context.source.location,
      from,
      to,
      releasedOn: release && dayOf(release),
      changes: [...withdrawal.changes, ...comparison.changes],
      artifacts: [
        { ...old, role: 'package', side: 'old' },
        { ...next, role: 'package', side: 'new' },
        ...parts,
        ...withdrawal.artifacts,
      ],
    },
  ]);
}

/** Moves the start of `step` to before its broken `from`. False if there is nothing before it. */
function goAround({ state, history }: Capture, step: PendingStep): boolean {
  const replacement = detourSteps(history, step, [...state.drafted, ...state.pending]);
  if (!replacement) return false;
  state.pending = state.pending.flatMap((other) => (other === step ? replacement : [other]));
  return true;
}

function failureOf(name: string, failures: BrokenRelease[]): Error | undefined {
  const [first, ...others] = new Map(failures.map((failure) => [failure.broken, failure])).values();
  if (!first) return undefined;
  const cause = messageOf(first.error).replace(/\.?$/, '.');
  const more = others.length > 0 ? ` Nor can ${plural(others.length, 'other release')}.` : '';
  const advice = `It is tried again at each capture; to stop that, add ${first.broken} to the source's "ignore" option.`;
  const message = `Cannot read ${name} ${first.broken}: ${cause}${more} ${advice}`;
  return new HeadwaterError('unavailable', message, { cause: first.error });
}

/** Drafts every pending step that can be drafted, and then throws for those that cannot. */
export async function workThroughBacklog(capture: Capture): Promise<void> {
  const { context, state, history, listed } = capture;
  const deadline = context.now().getTime() + SLICE_MS;
  const tried = new Set<PendingStep>();
  const failures: BrokenRelease[] = [];

  while (failures.filter(({ error }) => isOutage(error)).length < MOST_OUTAGES) {
    // A step to a release that vanished before it was captured waits for its return.
    const waiting = state.pending.filter(
      (step) => !tried.has(step) && (listed.has(step.to) || state.archives[step.to]),
    );
    const [step] = waiting.sort((a, b) => (a.failures ?? 0) - (b.failures ?? 0) || history.compare(b.to, a.to));
    if (!step) break;
    if (!step.failures && context.now().getTime() > deadline) return capture.commit([], 1);
    tried.add(step);

    const more = waiting.length > 1 ? ` (${waiting.length - 1} more to go)` : '';
    context.report(`comparing ${step.from} with ${step.to}${more}`);
    const outcome = await comparePair(context, { ...capture, archives: state.archives }, step);
    context.signal.throwIfAborted();
    if ('comparison' in outcome) {
      await draft(capture, step, outcome);
      continue;
    }

    if (isOutage(outcome.error) && (outcome.error.status === 429 || outcome.error.retryAfterMs)) throw outcome.error;
    step.failures = (step.failures ?? 0) + 1;
    const hopeless = !isOutage(outcome.error) || step.failures >= MOST_OUTAGES;
    const avoided = outcome.broken === step.from && hopeless && goAround(capture, step);
    if (!avoided || listed.has(outcome.broken)) failures.push(outcome);
    await capture.commit([]);
  }

  const failure = failureOf(context.source.location, failures);
  if (failure) throw failure;
}
