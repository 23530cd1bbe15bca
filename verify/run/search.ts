// Looks for settings in which a scenario executes its sites, and tries each one that does.
// Every run is a real execution: conditions are never forced, only given other values.

import { takes } from '../../languages/arguments.ts';
import { mapKeysIn } from '../payloads/map-keys.ts';
import { compareBehaviour, endedWell } from '../verdict/differ.ts';
import { carries, STOPPED } from '../verdict/judge.ts';
import { silentEffectOf } from './findings.ts';
import type { Harness, ObservedRun, RunInput } from './harness.ts';
import { RANK, type Scenario } from './scenarios.ts';
import { PLAIN_SETTING, type Setting, steering } from './setting.ts';
import { baselineSide, type Trial, tryInput } from './trial.ts';
import { contraries, variationsOf } from './variations.ts';

const MOST_RUNS = 80;
/** Once one site has failed the verdict is certain, and the rest is detail. */
const MOST_RUNS_AFTER_FAILING = 25;
/** Where no run could clear a site, a few are enough to see whether it fails outright. */
const MOST_RUNS_IF_UNCLEARABLE = 6;
const MOST_RUNS_IN_ALL = 900;
const MOST_RUNS_IN_ALL_AFTER_FAILING = 120;
/** Once every site has passed, other branches may still fail. */
const RUNS_AFTER_PASSING = 12;
/** The priority of the plain setting for each webhook, all of which are tried before any variation. */
const FIRST = 1e6;

interface Candidate {
  setting: Setting;
  priority: number;
  /** The hints of the runs that led here, which have been followed from there. */
  inherited: Set<string>;
}

export class RunSearch {
  readonly trials: Trial[] = [];
  /** By site, the run that came nearest without reaching it. */
  readonly nearest = new Map<number, { input: RunInput; observation: ObservedRun; progress: number }>();
  /** Sites at which another value made the code do something else. */
  private readonly influential = new Set<number>();
  private readonly read = new Set<string>();
  private readonly contradicted = new Set<string>();
  private runs = 0;
  private keys: RunInput['keys'] = {};

  constructor(private readonly harness: Harness) {
    this.learnKeys(harness.plan.sites.map(({ file }) => file));
  }

  private has(index: number, verdict: Trial['verdict']): boolean {
    return this.trials.some(
      (trial) => trial.verdict === verdict && trial.sites.includes(index) && endedWell(trial.old.outcome),
    );
  }

  private isDecided(index: number): boolean {
    return this.trials.some((trial) => trial.verdict !== 'INDETERMINATE' && trial.executed.includes(index));
  }

  /** Equal behaviour says little when the value that was read went nowhere. Another caller may depend on it. */
  private isSettled(index: number): boolean {
    const { migrated, changeId = '' } = this.harness.plan.sites[index] ?? {};
    return this.trials.some(({ verdict, executed, sites, old }) => {
      if (verdict === 'INDETERMINATE' || !executed.includes(index)) return false;
      return (
        migrated || (verdict !== 'PASS' && sites.includes(index)) || carries(old, [old.provider.applied.get(changeId)])
      );
    });
  }

  /** Whether the value that a site reads showed in any run, even in a log. */
  hasShown(index: number): boolean {
    const { changeId = '' } = this.harness.plan.sites[index] ?? {};
    const shows = ({ executed, old }: Trial) =>
      executed.includes(index) && carries(old, [old.provider.applied.get(changeId)], true);
    return this.influential.has(index) || this.trials.some(shows);
  }

  async run(): Promise<void> {
    const { scenarios } = this.harness.plan;
    const bestRank = new Map<number, number>();
    for (const scenario of scenarios) {
      // A site is called in a less faithful way only when no better way has decided it.
      const sites = scenario.sites.filter(
        (index) => (bestRank.get(index) ?? scenario.rank) === scenario.rank && !this.has(index, 'FAIL'),
      );
      if (sites.length > 0) await this.explore(scenario, sites);
      for (const index of this.harness.plan.sites.keys()) {
        const isDone = this.isSettled(index) || (scenario.rank >= RANK.enclosing && this.isDecided(index));
        if (!bestRank.has(index) && isDone) bestRank.set(index, scenario.rank);
      }
    }
  }

  private async explore(scenario: Scenario, sites: number[]): Promise<void> {
    const starts = [...scenario.eventTypes, undefined].map((eventType) => ({ ...PLAIN_SETTING, eventType }));
    const takesEvents = scenario.isHandler || takes(scenario.arguments, 'event');
    const queue: Candidate[] = starts
      .slice(takesEvents ? 0 : -1)
      .map((setting) => ({ setting, priority: FIRST, inherited: new Set() }));
    const tried = new Set<string>();
    const spent = new Map<string | undefined, number>();
    const worth = ({ priority, setting }: Candidate) => priority - 2 * (spent.get(setting.eventType) ?? 0);
    const hasFailed = this.harness.plan.hasFailed || this.trials.some(({ verdict }) => verdict === 'FAIL');
    const isUnclearable = this.harness.plan.sites.every((site, at) => !sites.includes(at) || silentEffectOf(site));
    const [each, inAll] = hasFailed
      ? [MOST_RUNS_AFTER_FAILING, MOST_RUNS_IN_ALL_AFTER_FAILING]
      : [MOST_RUNS, MOST_RUNS_IN_ALL];
    let left = Math.min(isUnclearable ? MOST_RUNS_IF_UNCLEARABLE : each, Math.max(inAll - this.runs, queue.length));
    while (left > 0 && queue.length > 0) {
      const candidate = queue.reduce((best, other) => (worth(other) > worth(best) ? other : best));
      queue.splice(queue.indexOf(candidate), 1);
      const { setting } = candidate;
      if (tried.size === tried.add(JSON.stringify(setting)).size) continue;
      left -= 1;
      this.runs += 1;
      spent.set(setting.eventType, (spent.get(setting.eventType) ?? 0) + 1);
      const { input, old } = await this.baseline(scenario, setting);
      if (old.reached.some((index) => !this.has(index, 'FAIL'))) await this.try(input, old);
      const open = sites.filter((index) => !this.has(index, 'FAIL'));
      const progress = this.progressOf(old, open);
      for (const index of open) {
        if (progress > (this.nearest.get(index)?.progress ?? -1))
          this.nearest.set(index, { input, observation: old, progress });
      }
      if (open.length === 0 || (old.outcome.kind === 'incomplete' && old.outcome.reason.startsWith(STOPPED))) return;
      const isAnswered = (index: number) => this.isSettled(index) || this.harness.plan.sites[index]?.migrated;
      if (open.every(isAnswered) && queue.every(({ priority }) => priority < FIRST)) {
        left = Math.min(left, RUNS_AFTER_PASSING);
      }
      queue.push(...this.successors(candidate, old, progress));
    }
  }

  /** A value that only decides a condition may decide it as its absence does. Other values of it then show the break. */
  private async try(input: RunInput, old: ObservedRun): Promise<void> {
    const trial = await tryInput(this.harness, input, old);
    this.trials.push(trial);
    for (const index of trial.verdict === 'PASS' ? trial.executed : []) {
      const change = this.harness.plan.sites[index]?.change;
      const key = `${input.scenario.label} ${input.setting.eventType} ${input.setting.branch} ${index}`;
      if (!change || this.isSettled(index) || this.contradicted.size === this.contradicted.add(key).size) continue;
      for (const value of contraries(old.provider.applied.get(change.id))) {
        const values = { ...input.setting.values, [change.target.name ?? '']: value };
        const other = { ...input, setting: { ...input.setting, values } };
        const before = await this.harness.play(other, baselineSide(other));
        if (!before.reached.includes(index)) continue;
        if (compareBehaviour(old, before).differences.length > 0) this.influential.add(index);
        this.trials.push(await tryInput(this.harness, other, before));
      }
    }
  }

  /** A run may load files that ask for more keys in the payload's maps. It is then repeated with them. */
  private async baseline(scenario: Scenario, setting: Setting): Promise<{ input: RunInput; old: ObservedRun }> {
    const input: RunInput = { scenario, setting, variant: 'one', keys: this.keys };
    const old = await this.harness.play(input, baselineSide(input));
    return this.learnKeys(old.loaded) ? this.baseline(scenario, setting) : { input, old };
  }

  private learnKeys(files: string[]): boolean {
    const { outlines, maps } = this.harness.plan;
    const before = JSON.stringify(this.keys);
    for (const file of files.filter((file) => this.read.size < this.read.add(file).size)) {
      for (const [name, keys] of mapKeysIn(outlines, file, maps)) {
        this.keys = { ...this.keys, [name]: [...new Set([...(this.keys[name] ?? []), ...keys])] };
      }
    }
    return JSON.stringify(this.keys) !== before;
  }

  private progressOf(
    { reached, absent = [], hints, effects, loaded, outcome, provider }: ObservedRun,
    open: number[],
  ): number {
    const { sites } = this.harness.plan;
    const nearness = open.map((index) => {
      const { file = '', changeId = '' } = sites[index] ?? {};
      const isRun = reached.includes(index) || absent.includes(index);
      return (
        (isRun ? (this.isDecided(index) ? 5 : 60) : 0) +
        (provider.applied.has(changeId) ? 15 : 0) +
        (loaded.includes(file) ? 10 : 0)
      );
    });
    const calls = effects.filter(({ kind }) => kind !== 'log').length;
    return Math.max(0, ...nearness) + Math.min(hints.length + calls, 40) + (endedWell(outcome) ? 3 : 0);
  }

  private successors({ setting, inherited }: Candidate, old: ObservedRun, progress: number): Candidate[] {
    const steer = steering(setting, old.provider.served, this.harness.plan.contract.old);
    const fresh = old.hints.filter((hint) => !inherited.has(JSON.stringify(hint)));
    const known = new Set([...inherited, ...fresh.map((hint) => JSON.stringify(hint))]);
    // The last condition is the likeliest to have ended the run.
    const steered = fresh.flatMap((hint) => steer(hint) ?? []).reverse();
    const [first, ...rest] = steered;
    const ordered = [first ?? [], variationsOf(this.harness.plan, setting, old, inherited.size === 0), rest].flat();
    return ordered.map((next, position) => ({ setting: next, priority: progress - position / 2, inherited: known }));
  }
}
