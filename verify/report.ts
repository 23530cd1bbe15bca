// Assembles the report. Pure.

import type { Gap, UncheckedChange } from '../scan/site.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Report, ReportSite } from '../schema/report.ts';
import { VERDICTS, type Verdict } from '../schema/vocabulary.ts';
import { plural, truncate } from '../text/words.ts';
import type { ProofResult, SiteVerdict } from './proofs/proof.ts';
import { strongest } from './verdict/judge.ts';

/** All that was learnt about one spec. */
interface Learnt {
  verdicts: SiteVerdict[];
  results: ProofResult[];
  /** The gaps that are not among the verdicts, as they lack a line or a change. */
  gaps: Gap[];
  unchecked: UncheckedChange[];
}

export type SiteFacts = (site: SiteVerdict) => Pick<ReportSite, 'code' | 'exposure' | 'exposedOn'>;

/** A report with nothing found and nothing run. */
export function bareReport(spec: ChangeSpec, verdict: Verdict, reason: string): Report {
  const { id, revision, digest, provider, status, from, to } = spec;
  const artifacts = spec.provenance.artifacts.map(({ sha256, url }) => ({ sha256, url }));
  const lists = { isolation: [], sites: [], runs: [], unchecked: [], uncertain: [], supply: [] };
  return {
    verdict,
    reason,
    advisory: status !== 'verified',
    spec: { id, revision, digest, provider, status, from, to, artifacts },
    ...lists,
  };
}

const placeOf = ({ file, line }: { file?: string; line?: number }) => [file, line].filter(Boolean).join(':');

function reasonFor(verdict: Verdict, { verdicts, gaps, unchecked }: Learnt): string {
  const [first, ...others] = verdicts.filter((site) => site.verdict === verdict);
  if (first && verdict !== 'PASS') {
    const more = others.length > 0 ? ` (and ${plural(others.length, 'other site')})` : '';
    return `${placeOf(first)}${more}: ${first.reason}`;
  }
  if (gaps.length > 0) return 'Some of the code that may use the provider could not be analysed.';
  const notChecked = `${plural(unchecked.length, 'breaking change was', 'breaking changes were')} not checked`;
  if (verdict !== 'PASS') return `${notChecked}, so the code cannot be cleared.`;
  const cleared = first
    ? `Behaviour is the same before and after the change at ${plural(others.length + 1, 'affected site')}`
    : 'No line is affected by a change that can be run';
  return unchecked.length > 0 ? `${cleared}, but ${notChecked}.` : `${cleared}.`;
}

function questionFor(site: SiteVerdict): string {
  return `${placeOf(site)} uses what changed: ${site.change.summary} ${site.reason} Is that what the application should do?`;
}

function reportSite(site: SiteVerdict, factsOf: SiteFacts): ReportSite {
  const { file, line, column, change, verdict, reason, proof, traced, executed = false } = site;
  const { id: changeId, severity, summary, replacement } = change;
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
    migrated: traced?.migrated ?? false,
    executed,
    verdict,
    proof: verdict.startsWith('FAIL') ? proof : undefined,
    reason,
  };
}

export function buildReport(spec: ChangeSpec, learnt: Learnt, factsOf: SiteFacts): Report {
  const { verdicts, results, gaps, unchecked } = learnt;
  const isOpen = gaps.length > 0 || unchecked.some(({ blocking }) => blocking);
  // With no site and nothing open, a repository that uses the provider has been shown to be unaffected.
  const verdict = strongest([...verdicts.map(({ verdict }) => verdict), isOpen ? 'INDETERMINATE' : 'PASS']);
  const ambiguous = verdict === 'ESCALATE' ? verdicts.find((site) => site.verdict === verdict) : undefined;
  const notRun = verdicts
    .filter(({ verdict }) => verdict === 'SKIP')
    .map((site) => `${placeOf(site)} was not run, as ${site.reason}`);
  const unread = gaps.map((gap) => [placeOf(gap), gap.message].filter(Boolean).join(': '));
  const listOf = (key: 'isolation' | 'uncertain' | 'supply', more: string[] = []) => [
    ...new Set([...results.flatMap((result) => result[key] ?? []), ...more]),
  ];
  return {
    ...bareReport(spec, verdict, reasonFor(verdict, learnt)),
    question: ambiguous && questionFor(ambiguous),
    isolation: listOf('isolation'),
    sites: verdicts.map((site) => reportSite(site, factsOf)),
    runs: results
      .flatMap(({ runs = [] }) => runs)
      .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict)),
    unchecked: unchecked.map(({ specId: _, ...change }) => change),
    uncertain: listOf('uncertain', notRun),
    supply: listOf('supply', unread),
  };
}
