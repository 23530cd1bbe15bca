// Judges a patched copy of the application against the original's own behaviour before the change.
import { realpathSync } from 'node:fs';
import type { ReportRun } from '../../schema/report.ts';
import { offsetOf } from '../harness/javascript/syntax.ts';
import type { FileSource } from '../inventory/files.ts';
import { workingTree } from '../inventory/working-tree.ts';
import { judge } from '../verdict/judge.ts';
import { reportRun } from '../verdict/run-report.ts';
import { type Evidence, originalStage } from './evidence.ts';
import type { Plan, Resources } from './plan.ts';
import type { Scenario } from './scenarios.ts';
import { Stage, type Take } from './stage.ts';
import { baselineSide } from './trial.ts';

/** In `run`, `old` is the original before the change, and `new` is the patched copy on `side`. */
export interface Replay {
  side: 'old' | 'new';
  run: ReportRun;
}

const VARIANTS: Take['variant'][] = ['one', 'held-back', 'many'];

/** A patch moves lines. The function is the one on the nearest line that reads the same. */
function moved(scenario: Scenario, original: FileSource, patched: FileSource): Scenario {
  const { file, line, offset } = scenario.entry;
  const [before = '', after = ''] = [original.read(file), patched.read(file)];
  if (line === undefined || before === after) return scenario;
  const text = before.split('\n')[line - 1];
  const same = after.split('\n').flatMap((other, at) => (other === text ? at + 1 : []));
  const [nearest = line] = same.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  const shifted = offset === undefined ? undefined : offsetOf(after, nearest, offset - offsetOf(before, line, 1) + 1);
  return { ...scenario, entry: { ...scenario.entry, line: nearest, offset: shifted } };
}

/** Keeps the original running, to judge several patches. Close it when done. */
export class Replayer {
  private readonly original: Stage;

  constructor(
    private readonly ran: { plan: Plan; evidence: Evidence },
    private readonly resources: Resources,
  ) {
    this.original = originalStage(ran.plan, resources);
  }

  /**
   * Plays each comparison that executed one of `sites` (indexes; by default all) on the copy in `dir`: on the old and
   * the new side, with one item, with many, and with values that verification never used.
   */
  async replay(dir: string, sites?: number[], overrides: Partial<Resources> = {}): Promise<Replay[]> {
    const { plan, evidence } = this.ran;
    const source = workingTree(dir);
    const trials = evidence.trials.filter(
      ({ take, executed, verdict }) =>
        take.variant === 'one' &&
        verdict !== 'INDETERMINATE' &&
        (sites?.some((site) => executed.includes(site)) ?? true),
    );
    const cases = trials.map((trial) => ({ trial, scenario: moved(trial.take.scenario, plan.source, source) }));
    const copy = { root: realpathSync(dir), source, probes: [], scenarios: cases.map(({ scenario }) => scenario) };
    const patched = new Stage(plan, { ...this.resources, ...overrides }, copy);
    const replays: Replay[] = [];
    try {
      for (const { trial, scenario } of cases) {
        for (const take of VARIANTS.map((variant) => ({ ...trial.take, variant }))) {
          const old = await this.original.play(take, baselineSide(take));
          for (const side of ['old', 'new'] as const) {
            const next = await patched.play({ ...take, scenario }, side === 'old' ? baselineSide(take) : 'next');
            replays.push({ side, run: reportRun({ take, old, next, executed: trial.executed, ...judge(old, next) }) });
          }
        }
      }
      return replays;
    } finally {
      await patched.runners.close();
    }
  }

  close(): Promise<void> {
    return this.original.runners.close();
  }
}
