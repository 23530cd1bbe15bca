// Judges a patched copy of the application against what the original did before the change.

import type { FileSource } from '../checkout/files.ts';
import { offsetOf } from '../languages/code-text.ts';
import type { Json } from '../languages/protocol.ts';
import type { ReportRun } from '../schema/report.ts';
import type { PayloadPair } from '../verify/payloads/pair.ts';
import { withLastSuccessor } from '../verify/payloads/successors.ts';
import { originalStage, type RunEvidence } from '../verify/run/evidence.ts';
import { Harness, type ObservedRun, type RunInput } from '../verify/run/harness.ts';
import type { Plan, PlannedSite, Resources } from '../verify/run/plan.ts';
import { reportRun } from '../verify/run/run-report.ts';
import type { Scenario } from '../verify/run/scenarios.ts';
import { baselineSide, type Trial } from '../verify/run/trial.ts';
import { compareBehaviour } from '../verify/verdict/differ.ts';
import { type Judgement, judgeRuns } from '../verify/verdict/judge.ts';
import { lineAfter } from './patch.ts';
import { respelled, respellings } from './respelling.ts';
import { isUnsound } from './sites.ts';

/** In `run`, `old` is the original before the change, and `new` is the patched copy on `side`. */
export interface Replay {
  side: 'old' | 'new';
  run: ReportRun;
}

export interface PatchedCopy {
  root: string;
  source: FileSource;
  /** Sites of the original: those that this patch is for, and those that earlier patches repaired. */
  sites: PlannedSite[];
  repaired: PlannedSite[];
  requireOperatingSystem: boolean;
}

const VARIANTS: RunInput['variant'][] = ['one', 'held-back', 'many'];

function moved(scenario: Scenario, original: FileSource, patched: FileSource): Scenario {
  const { file, line, offset } = scenario.entry;
  if (line === undefined) return scenario;
  const [before = '', after = ''] = [original.read(file), patched.read(file)];
  const now = lineAfter(before, after, line);
  const shifted = offset === undefined ? undefined : offsetOf(after, now, offset - offsetOf(before, line, 1) + 1);
  return { ...scenario, entry: { ...scenario.entry, line: now, offset: shifted } };
}

function scalarsOf(value: Json): string[] {
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(scalarsOf) : [String(value)];
}

/** A baseline that a stand-in made fail after its write is still reproduced, if all that it did is done again. */
function reproduces(old: ObservedRun, next: ObservedRun): Judgement {
  const judgement = judgeRuns(old, next);
  const isSame = judgement.verdict === 'INDETERMINATE' && compareBehaviour(old, next).differences.length === 0;
  return isSame
    ? { ...judgement, verdict: 'PASS', reason: 'Both sides do the same, as far as the baseline gets.' }
    : judgement;
}

/** Keeps the original running and remembers what it did, to judge several patches. Close it when done. */
export class Replayer {
  readonly #original: Harness;
  readonly #baselines = new Map<Trial, Map<string, ObservedRun>>();

  constructor(
    private readonly plan: Plan,
    private readonly evidence: RunEvidence,
    private readonly resources: Resources,
  ) {
    this.#original = originalStage(plan, resources);
  }

  /** The comparisons of the verification that executed any of the sites. */
  trialsOf(sites: PlannedSite[]): Trial[] {
    return this.evidence.trials.filter(
      (trial) =>
        trial.verdict !== 'INDETERMINATE' && trial.input.variant === 'one' && this.#reaches(trial.executed, sites),
    );
  }

  #reaches(indexes: number[], sites: PlannedSite[]): boolean {
    return sites.some((site) => indexes.includes(this.plan.sites.indexOf(site)));
  }

  async #baseline(trial: Trial, variant: RunInput['variant'], side: keyof PayloadPair = baselineSide(trial.input)) {
    const known = this.#baselines.get(trial) ?? new Map([[`one ${baselineSide(trial.input)}`, trial.old]]);
    const observation =
      known.get(`${variant} ${side}`) ?? (await this.#original.play({ ...trial.input, variant }, side));
    this.#baselines.set(trial, known.set(`${variant} ${side}`, observation));
    return observation;
  }

  /** Values that belong to the test payloads, and not to the provider: the held-back payloads have others. */
  async payloadValues(sites: PlannedSite[]): Promise<Set<string>> {
    const values = new Set<string>();
    for (const trial of this.trialsOf(sites)) {
      const constant = new Set(scalarsOf((await this.#baseline(trial, 'held-back')).provider.served));
      for (const value of scalarsOf(trial.old.provider.served))
        if (value.length > 5 && !constant.has(value)) values.add(value);
    }
    return values;
  }

  /** A change that breaks only sites which still have no repair is left out, so that the rest can be judged. */
  #planFor({ sites, repaired }: PatchedCopy): Plan {
    const addressed = new Set([...sites, ...repaired].map(({ change }) => change));
    const broken = new Set(
      this.evidence.findings.flatMap(({ site, verdict }) => (isUnsound(verdict) ? site.change : [])),
    );
    return {
      ...this.plan,
      changes: this.plan.changes.filter((change) => addressed.has(change) || !broken.has(change)),
    };
  }

  async #compare(trial: Trial, input: RunInput, next: ObservedRun, copy: PatchedCopy): Promise<ReportRun> {
    const changes = respellings(
      [...copy.sites, ...copy.repaired].map(({ change }) => withLastSuccessor(change, this.plan.spec)),
    );
    const spelled = (seen: ObservedRun) => ({
      ...seen,
      effects: seen.effects.map((effect) => respelled(effect, changes)),
    });
    const old = await this.#baseline(trial, input.variant);
    let judgement = reproduces(spelled(old), spelled(next));
    if (judgement.verdict === 'ESCALATE') {
      // What the new members alone change, with the old ones still there, is not the patch's doing. An example is the
      // signature of a body that holds the whole payload.
      const { differences } = compareBehaviour(old, await this.#baseline(trial, input.variant, 'both'));
      const excused = new Set(differences.map(({ where }) => where));
      if (judgement.differences.every(({ where }) => excused.has(where))) {
        const reason = `${[...excused].join(', ')} follows the payload's new members, with or without the patch.`;
        judgement = { ...judgement, verdict: 'PASS', reason };
      }
    }
    return reportRun({ input, old, next, executed: old.reached, ...judgement });
  }

  /** Plays each trial of the sites on both sides: as it was, with values that it never used, and with many items. */
  async replay(copy: PatchedCopy): Promise<Replay[]> {
    const { root, source, sites, requireOperatingSystem } = copy;
    const cases = this.trialsOf(sites).map((trial) => ({
      trial,
      scenario: moved(trial.input.scenario, this.plan.source, source),
    }));
    const scenarios = cases.map(({ scenario }) => scenario);
    const resources = { ...this.resources, requireOperatingSystem };
    const patched = new Harness(this.#planFor(copy), resources, { root, source, probes: [], scenarios });
    const hasList = sites.some(({ change }) => change.replacement?.cardinality === 'many');
    const replays: Replay[] = [];
    try {
      for (const { trial, scenario } of cases) {
        for (const variant of VARIANTS.filter((name) => hasList || name !== 'many')) {
          // Payloads that lead past the sites say nothing about the patch.
          if (!this.#reaches((await this.#baseline(trial, variant)).reached, sites)) continue;
          const input = { ...trial.input, variant };
          for (const side of ['old', 'new'] as const) {
            const next = await patched.play({ ...input, scenario }, side === 'old' ? baselineSide(input) : 'next');
            replays.push({ side, run: await this.#compare(trial, input, next, copy) });
          }
        }
      }
      return replays;
    } finally {
      await patched.runners.close();
    }
  }

  close(): Promise<void> {
    return this.#original.runners.close();
  }
}
