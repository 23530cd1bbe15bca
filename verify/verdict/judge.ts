// From the difference between two runs to a verdict. Pure.

import type { Failure, Json } from '../../languages/protocol.ts';
import { FILE_NOT_LOADED, SDK_NOT_LOADED } from '../../languages/protocol.ts';
import type { Difference } from '../../schema/report.ts';
import { VERDICTS, type Verdict } from '../../schema/vocabulary.ts';
import { CHANGED_MEMBERS } from '../payloads/pair.ts';
import { describeFailure, describeOutcome } from './describe.ts';
import { type Behaviour, compareBehaviour, endedWell } from './differ.ts';

/** The start of the reason of a run that was cut short, as opposed to one that ended by itself. */
export const STOPPED = 'it passed the limit on';

export interface JudgedRun extends Behaviour {
  swallowed: Failure[];
  /** What the runner had to do without. */
  missing: string[];
  /** The values that the changes took away. */
  provider: { applied: Map<string, Json> };
}

export interface Judgement {
  verdict: Verdict;
  reason: string;
  differences: Difference[];
}

export function strongest(verdicts: Verdict[]): Verdict {
  return VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? 'SKIP';
}

const SENTENCES: Record<Difference['kind'], (difference: Difference) => string> = {
  'value-lost': ({ where, old, new: next }) => `${where} was ${old ?? 'empty'} and becomes ${next}`,
  'value-changed': ({ where, old, new: next }) => `${where} was ${old ?? 'empty'} and becomes ${next}`,
  'call-dropped': ({ where }) => `${where} no longer happens`,
  'call-added': ({ where }) => `${where} now happens too`,
  'new-throw': ({ new: next }) => `the code ${next}`,
  'error-status': ({ where, new: next }) => `${where === 'outcome' ? 'the handler' : `${where} is`} ${next}`,
};

export function describeDifference(difference: Difference): string {
  return SENTENCES[difference.kind](difference);
}

function scalarsOf(value: Json | undefined): (Json | undefined)[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(scalarsOf) : [value];
}

function textOfBehaviour({ effects, outcome }: Behaviour, withLogs: boolean): string {
  const shown = effects.filter(({ kind }) => withLogs || kind !== 'log').map((effect) => ({ ...effect, call: null }));
  return JSON.stringify([shown, outcome], (_, value) => {
    // A payload that is passed through has all its values, read or not.
    const text = typeof value === 'string' ? value : '';
    return value?.[CHANGED_MEMBERS] || text.includes(CHANGED_MEMBERS) ? null : value;
  });
}

/** Whether one of the values shows in what the code did, as itself or as the time that it is. */
export function carries(behaviour: Behaviour, values: Iterable<Json | undefined>, withLogs = false): boolean {
  // The search asks this of every trial for every site, and a change to an SDK alone takes no value away.
  const scalars = [...values].flatMap(scalarsOf).filter((value) => value !== undefined && value !== null);
  if (scalars.length === 0) return false;
  const recorded = textOfBehaviour(behaviour, withLogs);
  return scalars.some((value) => {
    const isTime = typeof value === 'number' && value > 1e9 && value < 1e10;
    if (isTime && recorded.includes(new Date(value * 1000).toISOString().slice(0, 19))) return true;
    return String(value).length > 5 && recorded.includes(String(value));
  });
}

export function judgeRuns(old: JudgedRun, next: JudgedRun): Judgement {
  const { differences, logs } = compareBehaviour(old, next);
  const say = (verdict: Verdict, reason: string, shown = differences) => ({ verdict, reason, differences: shown });
  const cause = next.swallowed.find(({ message }) => !old.swallowed.some((other) => other.message === message));
  const because = cause ? `the code catches ${describeFailure(cause)}, and ` : '';
  const after = (difference: Difference) => `After the change, ${because}${describeDifference(difference)}.`;
  if (next.outcome.kind === 'incomplete' && next.outcome.reason.startsWith(STOPPED) && endedWell(old.outcome)) {
    return say('INDETERMINATE', `The new side was ${describeOutcome(next.outcome)}.`, []);
  }
  const lacking = next.missing.filter((entry) => !old.missing.includes(entry));
  const noSdk = lacking.find((entry) => entry.startsWith(SDK_NOT_LOADED));
  if (noSdk) return say('INDETERMINATE', `The new side says nothing. ${noSdk}`, []);
  const fileOf = (entry: string) => entry.split(FILE_NOT_LOADED)[0];
  const unloaded = lacking.find(
    (entry) => entry.includes(FILE_NOT_LOADED) && !old.missing.some((other) => fileOf(other) === fileOf(entry)),
  );
  if (unloaded) return say('FAIL', `After the change, ${unloaded.replace(/\), so .*/, ')')}.`);
  if (!endedWell(old.outcome)) {
    // What a stand-in makes go wrong later does not undo a value that was already written.
    const lost = differences.find(({ kind }) => kind === 'value-lost');
    if (lost) return say('FAIL', after(lost));
    return say(
      'INDETERMINATE',
      `The baseline is not healthy: before the change, the code ${describeOutcome(old.outcome)}.`,
    );
  }
  const [first] = differences;
  if (first) return say(first.mechanical ? 'FAIL' : 'ESCALATE', after(first));
  const [caught] = old.swallowed;
  if (caught && !carries(old, old.provider.applied.values())) {
    return say(
      'INDETERMINATE',
      `The baseline is not healthy: before the change, the code caught ${describeFailure(caught)}.`,
    );
  }
  const [log] = logs;
  if (log && !carries(next, old.provider.applied.values(), true))
    return say('ESCALATE', `Only a log differs: ${describeDifference(log)}.`, logs);
  return say('PASS', 'Both sides do the same.');
}
