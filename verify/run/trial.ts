// A trial is one input on both sides of the change, and what the difference means.

import type { Difference } from '../../schema/report.ts';
import { describeFailure } from '../verdict/describe.ts';
import { compareBehaviour } from '../verdict/differ.ts';
import { type Judgement, judgeRuns } from '../verdict/judge.ts';
import type { Harness, ObservedRun, RunInput } from './harness.ts';

const MOST_ADDITIONS = 4;

export interface Trial extends Judgement {
  input: RunInput;
  old: ObservedRun;
  next: ObservedRun;
  /** Indexes of the sites that were executed. */
  executed: number[];
  /** Those of them that the verdict is about. The others ran, and do not account for the difference. */
  sites: number[];
  /** Of the others, those whose change alone makes an ambiguous difference, which a failure hides. */
  doubted?: number[];
}

export function baselineSide({ setting }: RunInput): 'old' | 'both' {
  return setting.both ? 'both' : 'old';
}

/**
 * Two things differ without being a break. Code that already uses the new members does more as soon as they arrive,
 * with or without the old ones. And a hash of a whole payload is different for every payload.
 */
async function isExplainedByPayload(harness: Harness, { input, old, next, differences }: Trial): Promise<boolean> {
  const both = await harness.play(input, 'both');
  const [byAdding, byRemoving] = [compareBehaviour(old, both).differences, compareBehaviour(both, next).differences];
  const isIn = (others: Difference[], { where }: Difference) => others.some((other) => other.where === where);
  return differences.every(
    (difference) => isIn(byAdding, difference) && isIn(byRemoving, difference) === (difference.old !== undefined),
  );
}

/** Code that falls back on a new member knows where a value went, even when the spec does not. */
async function isExplainedByRenaming(harness: Harness, { input, old, executed }: Trial): Promise<boolean> {
  const renamed = { ...input, setting: { ...input.setting, renamed: true } };
  for (const change of new Set(executed.flatMap((index) => harness.plan.sites[index]?.change ?? []))) {
    if (compareBehaviour(old, await harness.play(renamed, 'next', change)).differences.length > 0) return false;
  }
  return true;
}

/** The sites whose change alone gives the same verdict, and that the new side still executes. */
async function blamed(harness: Harness, trial: Trial): Promise<Pick<Trial, 'sites' | 'doubted'>> {
  const { sites } = harness.plan;
  const changes = new Set(trial.executed.flatMap((index) => sites[index]?.change ?? []));
  const doubted: number[] = [];
  for (const change of changes.size > 1 ? [...changes] : []) {
    const alone = judgeRuns(trial.old, await harness.play(trial.input, 'next', change));
    if (alone.verdict === trial.verdict) continue;
    changes.delete(change);
    const uses = trial.executed.filter((index) => sites[index]?.change === change && !sites[index].migrated);
    if (alone.verdict === 'ESCALATE') doubted.push(...uses);
  }
  const suspects = trial.executed.filter((index) => sites[index] && changes.has(sites[index].change));
  const unguarded = suspects.filter((index) => !sites[index]?.migrated);
  // A release has all of its changes at once. What it removed is a surer cause than what it altered.
  const isAltered = (index: number) => sites[index]?.change.layer === 'sdk' && sites[index].change.action === 'changed';
  const sure = unguarded.filter((index) => !isAltered(index));
  if (sure.length > 0) doubted.push(...unguarded.filter(isAltered));
  return { sites: [sure, unguarded, suspects].find((list) => list.length > 0) ?? trial.executed, doubted };
}

async function compared(harness: Harness, input: RunInput, old: ObservedRun): Promise<Trial> {
  const next = await harness.play(input, 'next');
  // A line that handles the member's absence runs on the new side alone.
  const executed = [
    ...new Set([...old.reached, ...(next.absent ?? []).filter((index) => !old.absent?.includes(index))]),
  ];
  return { input, old, next, ...judgeRuns(old, next), executed, sites: executed };
}

/** Members that only the new side has are made up too. Code that checks one must get the value that it checks for. */
async function withFittingAdditions(harness: Harness, trial: Trial): Promise<Trial> {
  const { input, old, next, verdict } = trial;
  const known = new Set(old.hints.map((hint) => JSON.stringify(hint)));
  const fresh = next.hints.filter(
    (hint) => hint.subject === 'payload' && hint.wanted !== null && !known.has(JSON.stringify(hint)),
  );
  for (const { key, wanted } of verdict === 'PASS' ? [] : fresh.slice(0, MOST_ADDITIONS)) {
    const other = await compared(harness, { ...input, setting: { ...input.setting, added: { [key]: wanted } } }, old);
    if (other.verdict === 'PASS') return other;
  }
  return trial;
}

/** Code that trips over a member that the new release lacks is broken, however the old side went on from there. */
function failedByAbsence({ plan }: Harness, trial: Trial): Trial | undefined {
  const { old, next } = trial;
  const errorsOf = ({ outcome, swallowed }: ObservedRun) =>
    outcome.kind === 'threw' ? [outcome.error, ...swallowed] : swallowed;
  const error = errorsOf(next).find(
    ({ name, message }) => name === 'TypeError' && !errorsOf(old).some((other) => other.message === message),
  );
  const sites = old.reached.filter((index) => {
    const { change, migrated } = plan.sites[index] ?? {};
    return next.absent?.includes(index) && change?.layer === 'sdk' && change.target.kind === 'symbol' && !migrated;
  });
  if (!error || sites.length === 0) return undefined;
  return { ...trial, sites, verdict: 'FAIL', reason: `After the change, the code threw ${describeFailure(error)}.` };
}

export async function tryInput(harness: Harness, input: RunInput, old: ObservedRun): Promise<Trial> {
  const trial = await withFittingAdditions(harness, await compared(harness, input, old));
  if (trial.verdict === 'INDETERMINATE') return failedByAbsence(harness, trial) ?? trial;
  if (trial.verdict === 'ESCALATE' && compareBehaviour(old, trial.next).differences.length > 0) {
    if (await isExplainedByPayload(harness, trial)) {
      return {
        ...trial,
        verdict: 'PASS',
        reason: 'The sides differ only by the new members, or by a hash of the whole payload.',
      };
    }
    if (await isExplainedByRenaming(harness, trial)) {
      return { ...trial, verdict: 'PASS', reason: 'Both sides do the same, if the new member holds the old value.' };
    }
  }
  return trial.verdict === 'FAIL' || trial.verdict === 'ESCALATE'
    ? { ...trial, ...(await blamed(harness, trial)) }
    : trial;
}

/** Runs both sides once more. What does not repeat proves nothing. */
export async function confirmedTrial(harness: Harness, trial: Trial): Promise<Trial> {
  if (trial.verdict === 'INDETERMINATE') return trial;
  for (const [side, first] of [
    [baselineSide(trial.input), trial.old],
    ['next', trial.next],
  ] as const) {
    const [difference] = compareBehaviour(first, await harness.play(trial.input, side)).differences;
    if (!difference) continue;
    const reason = `Two runs on the same payload differ at ${difference.where}, so a difference proves nothing.`;
    return { ...trial, verdict: 'INDETERMINATE', reason, differences: [], sites: trial.executed };
  }
  return trial;
}
