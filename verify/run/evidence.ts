// Gathers the evidence for one spec: searches, confirms what it found, and says what is still open.

import { CONFIG_FILE } from '../../checkout/config.ts';
import type { FileSource } from '../../checkout/files.ts';
import { languageOf } from '../../languages/languages.ts';
import type { Change } from '../../schema/changespec.ts';
import type { ReportRun } from '../../schema/report.ts';
import { describeOutcome } from '../verdict/describe.ts';
import { type SiteResult, siteResultOf } from './findings.ts';
import { Harness } from './harness.ts';
import { mustShow } from './influence.ts';
import type { Plan, PlannedSite, Resources } from './plan.ts';
import { reportRun } from './run-report.ts';
import { RunSearch } from './search.ts';
import { baselineSide, confirmedTrial, type Trial, tryInput } from './trial.ts';

/** Decides an ambiguous run, or leaves it to a person by giving nothing. It never sees a mechanical failure. */
export type Judge = (question: {
  run: ReportRun;
  sites: PlannedSite[];
  changes: Change[];
  source: FileSource;
}) => Promise<{ verdict: 'PASS_REASONED' | 'FAIL_REASONED'; reason: string } | undefined>;

export interface RunEvidence {
  findings: SiteResult[];
  /** Those that the findings rest on, then the same with many items. */
  trials: Trial[];
  isolation: string[];
  uncertain: string[];
  supply: string[];
}

export function originalStage(plan: Plan, resources: Resources): Harness {
  const probes = plan.sites.map(({ file, line, column, name, change, kind, why }) => {
    return {
      file,
      line,
      column,
      name: plan.source.read(file)?.slice(name.start, name.end) ?? '',
      member: change.target.name,
      isCall: why.origin.kind === 'http' && (kind === 'call' || kind === 'parameter'),
    };
  });
  return new Harness(plan, resources, { ...plan, probes });
}

const UNSEEN = {
  verdict: 'INDETERMINATE',
  reason: 'It ran, but the value that it reads showed in nothing that was recorded, so its loss would not show either.',
} as const;

const decisive = (findings: SiteResult[]) => [...new Set(findings.flatMap(({ trial }) => trial ?? []))];

/** Confirming a trial may void it, and the next best must then be confirmed in its turn. */
async function confirmedFindings(harness: Harness, found: Trial[]): Promise<SiteResult[]> {
  const sure = new Set<Trial>();
  for (let trials = found; ; ) {
    const findings = harness.plan.sites.map((site, index) => siteResultOf(site, index, trials));
    const unsure = decisive(findings).find((trial) => !sure.has(trial));
    if (!unsure) return findings;
    const checked = await confirmedTrial(harness, unsure);
    sure.add(checked);
    // A scenario that is unstable in one setting is not trusted to pass in another.
    const isVoid = (trial: Trial) =>
      checked !== unsure && trial.input.scenario === unsure.input.scenario && trial.verdict !== 'FAIL';
    trials = trials.flatMap((trial) => (trial === unsure ? checked : isVoid(trial) ? [] : trial));
  }
}

async function withManyItems(harness: Harness, trials: Trial[]): Promise<Trial[]> {
  const many: Trial[] = [];
  for (const trial of trials.filter(({ verdict }) => verdict === 'PASS')) {
    if (!trial.executed.some((index) => harness.plan.sites[index]?.change.replacement?.cardinality === 'many'))
      continue;
    const input = { ...trial.input, variant: 'many' as const };
    many.push(
      await confirmedTrial(harness, await tryInput(harness, input, await harness.play(input, baselineSide(input)))),
    );
  }
  return many;
}

function supplyFor({ site, trial, reason }: SiteResult, index: number, search: RunSearch): string[] {
  const place = `${site.file}:${site.line}`;
  const nearest = search.nearest.get(index);
  const observation = trial?.old ?? nearest?.observation;
  const lacking = [...(observation?.missing ?? []), ...(observation?.launch.supply ?? [])];
  if (trial) return [`${place}: ${reason} Add \`standIns\`, \`env\` or \`recordings\` to ${CONFIG_FILE}.`, ...lacking];
  if (languageOf(site.file)?.isComponent?.(site.file))
    return [`${place} is in a component, and components are not run. Check the line yourself.`];
  const attempt =
    nearest && `The nearest run, of ${nearest.input.scenario.label}, ${describeOutcome(nearest.observation.outcome)}.`;
  const advice = `Add \`entryPoints\`, \`standIns\`, \`env\` or \`recordings\` to ${CONFIG_FILE}.`;
  return [`${place} was not reached. ${attempt ?? 'No entry point leads to it.'} ${advice}`, ...lacking];
}

async function reasoned(findings: SiteResult[], plan: Plan, judge: Judge): Promise<void> {
  for (const trial of decisive(
    findings.filter(({ verdict, trial }) => verdict === 'ESCALATE' && trial?.verdict === verdict),
  )) {
    const sites = plan.sites.filter((_, index) => trial.sites.includes(index));
    const decision = await judge({
      run: reportRun(trial),
      sites,
      source: plan.source,
      changes: [...new Set(sites.map(({ change }) => change))],
    });
    const concerned = findings.filter((finding) => finding.trial === trial && finding.verdict === 'ESCALATE');
    for (const judged of [trial, ...concerned]) Object.assign(judged, decision);
  }
}

export async function gatherEvidence(plan: Plan, resources: Resources, judge?: Judge): Promise<RunEvidence> {
  const harness = originalStage(plan, resources);
  try {
    const search = new RunSearch(harness);
    await search.run();
    let findings = await confirmedFindings(harness, search.trials);
    const many = await withManyItems(harness, decisive(findings));
    const broken = many.filter(({ verdict }) => verdict === 'FAIL');
    if (broken.length > 0)
      findings = plan.sites.map((site, index) => siteResultOf(site, index, [...decisive(findings), ...broken]));
    for (const [index, finding] of findings.entries()) {
      const isBlind =
        finding.trial?.verdict === 'PASS' && mustShow(finding.site, plan.outlines) && !search.hasShown(index);
      if (isBlind && finding.verdict === 'PASS') Object.assign(finding, UNSEEN);
    }
    if (judge) await reasoned(findings, plan, judge);
    const trials = [...new Set([...decisive(findings), ...many])];
    const differing = many.filter(({ verdict }) => verdict === 'ESCALATE');
    return {
      findings,
      trials,
      isolation: [...harness.runners.isolation],
      uncertain: [
        ...plan.contract.uncertain,
        ...trials.flatMap(({ old }) => [...old.launch.uncertain, ...old.missing]),
        ...trials
          .filter((trial) => trial.verdict === 'PASS' && trial.differences.length > 0)
          .map(({ reason }) => reason),
        ...differing.map(
          ({ input, reason }) => `${input.scenario.label} differs when the list has several items. ${reason}`,
        ),
      ],
      supply: findings.flatMap((finding, index) =>
        finding.verdict === 'INDETERMINATE' ? supplyFor(finding, index, search) : [],
      ),
    };
  } finally {
    await harness.runners.close();
  }
}
