// Assembles the report. Pure.

import type { Gap } from '../../scan/site.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Report, ReportSite } from '../../schema/report.ts';
import { VERDICTS, type Verdict } from '../../schema/vocabulary.ts';
import { plural, truncate } from '../../text/words.ts';
import type { Evidence } from '../run/evidence.ts';
import type { PlannedSite } from '../run/plan.ts';
import type { Finding } from './findings.ts';
import { strongest } from './judge.ts';
import { reportRun } from './run-report.ts';

/** A report with nothing found and nothing run. */
export function bareReport(spec: ChangeSpec, verdict: Verdict, reason: string): Report {
  const { id, revision, digest, provider, status, from, to } = spec;
  const artifacts = spec.provenance.artifacts.map(({ sha256, url }) => ({ sha256, url }));
  const lists = { isolation: [], sites: [], runs: [], uncertain: [], supply: [] };
  return {
    verdict,
    reason,
    advisory: status !== 'verified',
    spec: { id, revision, digest, provider, status, from, to, artifacts },
    ...lists,
  };
}

const placeOf = ({ file, line }: { file?: string; line?: number }) => [file, line].filter(Boolean).join(':');

function reasonFor(verdict: Verdict, findings: Finding[], gaps: Gap[]): string {
  const [first, ...others] = findings.filter((finding) => finding.verdict === verdict);
  if (!first)
    return gaps.length > 0
      ? 'Some of the code that may use the provider could not be analysed.'
      : 'No line is affected by a change that can be run.';
  if (verdict === 'PASS')
    return `Behaviour is the same before and after the change at ${plural(others.length + 1, 'affected site')}.`;
  const more = others.length > 0 ? ` (and ${plural(others.length, 'other site')})` : '';
  return `${placeOf(first.site)}${more}: ${first.reason}`;
}

function questionFor({ site, reason }: Finding): string {
  return `${placeOf(site)} uses what changed: ${site.change.summary} ${reason} Is that what the application should do?`;
}

export type SiteFacts = (site: PlannedSite) => Pick<ReportSite, 'code' | 'exposure' | 'exposedOn'>;

export function buildReport(spec: ChangeSpec, evidence: Evidence, gaps: Gap[], factsOf: SiteFacts): Report {
  const { findings, trials, isolation } = evidence;
  // With no site to run, a repository that uses the provider has been shown to be unaffected.
  const verdict = strongest([...findings.map(({ verdict }) => verdict), gaps.length > 0 ? 'INDETERMINATE' : 'PASS']);
  const ambiguous = verdict === 'ESCALATE' ? findings.find((finding) => finding.verdict === verdict) : undefined;
  const runs = trials.map(reportRun).sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const notRun = findings
    .filter(({ verdict }) => verdict === 'SKIP')
    .map(({ site, reason }) => `${placeOf(site)} was not run, as ${reason}`);
  const synthetic = runs.some(({ payload }) => payload === 'synthetic')
    ? ["Payloads are synthetic: they were made from the provider's types."]
    : [];
  const unread = gaps.map((gap) => [placeOf(gap), gap.message].filter(Boolean).join(': '));
  return {
    ...bareReport(spec, verdict, reasonFor(verdict, findings, gaps)),
    question: ambiguous && questionFor(ambiguous),
    isolation,
    sites: findings.map(({ site, verdict, executed }) => {
      const { file, line, column, changeId, migrated, change } = site;
      const { severity, summary, replacement } = change;
      const { code, ...exposure } = factsOf(site);
      return {
        file,
        line,
        column,
        changeId,
        severity,
        summary,
        code: truncate(code, 200),
        replacement,
        ...exposure,
        migrated,
        executed,
        verdict,
      };
    }),
    runs,
    uncertain: [...new Set([...evidence.uncertain, ...notRun, ...synthetic])],
    supply: [...new Set([...evidence.supply, ...unread])],
  };
}
