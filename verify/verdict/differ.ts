// What changed between two runs of the same code. Pure, and the same for every language.

import type { Outcome, Recorded } from '../../languages/protocol.ts';
import type { Difference } from '../../schema/report.ts';
import { describeEffect, describeName, describeOutcome, describeValue } from './describe.ts';
import { type Happened, withoutSdkMoves } from './sdk-requests.ts';
import { compareRecorded, type ValueDifference } from './values.ts';

export interface Behaviour {
  outcome: Outcome;
  effects: Happened[];
}

export function endedWell(outcome: Outcome): boolean {
  return outcome.kind === 'returned' || (outcome.kind === 'responded' && outcome.status < 400);
}

function valueDifference(where: string, { kind, path, old, next }: ValueDifference): Difference {
  return {
    kind: kind === 'lost' ? 'value-lost' : 'value-changed',
    mechanical: kind === 'lost',
    where: `${where} ${path.replace(/^\[0\]/, '').replace(/^\./, '')}`.trim(),
    // A value that only the new side has is told from a changed one by this being absent.
    old: kind === 'gained' ? undefined : describeValue(old),
    new: describeValue(next),
  };
}

function resultOf(outcome: Outcome): Recorded {
  if (outcome.kind === 'returned') return outcome.value;
  return outcome.kind === 'responded' ? (outcome.location ?? outcome.body) : describeOutcome(outcome);
}

function compareOutcomes(old: Outcome, next: Outcome): Difference[] {
  const sides = { where: 'outcome', old: describeOutcome(old), new: describeOutcome(next) };
  if (endedWell(old) && !endedWell(next)) {
    return [{ kind: next.kind === 'responded' ? 'error-status' : 'new-throw', mechanical: true, ...sides }];
  }
  if (old.kind === 'responded' && next.kind === 'returned' && endedWell(old)) {
    return [{ kind: 'call-dropped', mechanical: true, ...sides, where: 'the response' }];
  }
  const statusOf = (outcome: Outcome) => (outcome.kind === 'responded' ? outcome.status : outcome.kind);
  if (statusOf(old) !== statusOf(next) || !endedWell(old)) {
    return sides.old === sides.new ? [] : [{ kind: 'value-changed', mechanical: false, ...sides }];
  }
  const where = old.kind === 'responded' ? 'response' : 'result';
  return compareRecorded(resultOf(old), resultOf(next)).map((difference) => valueDifference(where, difference));
}

/** Pairs calls of one name: equal ones first, then the rest in order. Order across names is left to the scheduler. */
function align(old: Happened[], next: Happened[]): [old: Happened | undefined, next: Happened | undefined][] {
  const unmatched = new Set(next);
  const take = (fits: (effect: Happened) => boolean) => {
    const found = [...unmatched].find(fits);
    if (found) unmatched.delete(found);
    return found;
  };
  const texts = new Map([...old, ...next].map((effect) => [effect, JSON.stringify({ ...effect, call: undefined })]));
  const differing = old.filter((effect) => !take((other) => texts.get(other) === texts.get(effect)));
  const pairs = differing.map((effect): [Happened, Happened | undefined] => [
    effect,
    take(({ name }) => name === effect.name),
  ]);
  return [...pairs, ...[...unmatched].map((effect): [undefined, Happened] => [undefined, effect])];
}

function compareCalls(old: Happened[], next: Happened[]): Difference[] {
  const pairs = align(old, next);
  // Code that answers a refusal with another request may have handled it.
  const triesAgain = pairs.some(([before, after]) => !before && (after?.status ?? 400) < 400);
  return pairs.flatMap(([before, after]): Difference[] => {
    if (before && after) {
      const where = describeName(before);
      const values = compareRecorded(before.arguments, after.arguments).map((found) => valueDifference(where, found));
      if ((before.status ?? 0) >= 400 || (after.status ?? 0) < 400) return values;
      const statuses = { old: `answered ${before.status}`, new: `answered ${after.status}` };
      return [{ kind: 'error-status', mechanical: !triesAgain, where, ...statuses }, ...values];
    }
    if (before)
      return [{ kind: 'call-dropped', mechanical: true, where: describeName(before), old: describeEffect(before) }];
    return after
      ? [{ kind: 'call-added', mechanical: false, where: describeName(after), new: describeEffect(after) }]
      : [];
  });
}

/** A log line that lost a value, or is no longer written, may or may not matter. Other changes to logs do not. */
function compareLogs(old: Happened[], next: Happened[]): Difference[] {
  const lost = compareCalls(old, next).filter(({ mechanical }) => mechanical);
  return lost.map((difference) => ({ ...difference, mechanical: false }));
}

export function compareBehaviour(old: Behaviour, next: Behaviour): { differences: Difference[]; logs: Difference[] } {
  const calls = ({ effects }: Behaviour) => effects.filter(({ kind }) => kind !== 'log');
  const logs = ({ effects }: Behaviour) => effects.filter(({ kind }) => kind === 'log');
  const rest = withoutSdkMoves(calls(old), calls(next));
  const differences = [
    ...rest.lost,
    ...compareCalls(rest.old, rest.next),
    ...compareOutcomes(old.outcome, next.outcome),
  ];
  const rank = ({ kind, mechanical }: Difference) => (mechanical ? 0 : 2) + (kind === 'call-dropped' ? 1 : 0);
  return { differences: differences.sort((a, b) => rank(a) - rank(b)), logs: compareLogs(logs(old), logs(next)) };
}
