// What a report says and in which order, apart from how a terminal or Markdown shows it. Its text is others' and raw.
import type { Difference, Report, ReportRun, ReportSite } from '../schema/report.ts';
import { VERDICTS, type Verdict } from '../schema/vocabulary.ts';
import { plural, truncate } from '../text/words.ts';

export interface Listed<Item> {
  items: Item[];
  /** How many more the JSON report has. */
  more: number;
}

interface SiteLine {
  verdict: Verdict;
  place: string;
  code: string;
  note: string;
  /** Why it is undecided. */
  cause?: string;
}

interface DifferenceRow {
  what: string;
  where: string;
  old: string;
  new: string;
}

export interface RunOutline {
  verdict: Verdict;
  entry: string;
  trigger: string;
  reason: string;
  conditions: string[];
  rows: Listed<DifferenceRow>;
}

export interface ReportOutline {
  verdict: Verdict;
  title: string;
  reason: string;
  /** What a reader must not miss. */
  notices: string[];
  changes: Listed<{ summary: string; sites: SiteLine[] }>;
  runs: Listed<RunOutline>;
  lists: ({ title: string } & Listed<string>)[];
  provenance: { label: string; value: string; source?: string }[];
}

/** These keep the Markdown of an ordinary report far below GitHub's limit for a comment. */
const MOST = { sites: 30, runs: 4, rows: 6, lines: 10, artifacts: 6, prose: 400, value: 200 };

const EXPOSURES: Record<ReportSite['exposure'], string> = {
  now: 'exposed now',
  date: 'exposed from',
  upgrade: 'exposed on upgrade',
  unknown: 'exposure unknown',
};

const DIFFERENCES: Record<Difference['kind'], string> = {
  'value-lost': 'value lost',
  'call-dropped': 'call dropped',
  'new-throw': 'new error',
  'error-status': 'error status',
  'value-changed': 'value changed',
  'call-added': 'call added',
};

const PAYLOADS: Record<ReportRun['payload'], string> = {
  recording: 'Your recorded payload',
  example: "The provider's example payload",
  synthetic: 'Synthetic payload',
};

const VARIANTS: Record<ReportRun['variant'], string> = {
  one: 'one item in each list',
  many: 'several items in each list',
  'held-back': 'held back from the repair',
};

const prose = (text: string) => truncate(text, MOST.prose);
const value = (text: string) => truncate(text, MOST.value);

function listed<Item>(items: Item[], most: number): Listed<Item> {
  return { items: items.slice(0, most), more: Math.max(0, items.length - most) };
}

function siteLine({
  file,
  line,
  code,
  verdict,
  exposure,
  exposedOn,
  migrated,
  executed,
  reason,
}: ReportSite): SiteLine {
  const notes = [
    [EXPOSURES[exposure], exposure === 'date' ? (exposedOn ?? 'a later date') : ''].join(' ').trim(),
    ...(migrated ? ['only a fallback'] : executed ? [] : ['not executed']),
  ];
  const cause = verdict === 'INDETERMINATE' && reason ? prose(reason) : undefined;
  return { verdict, place: `${value(file)}:${line}`, code: value(code.trim()), note: notes.join(', '), cause };
}

/** Sites under their change, the strongest verdicts first. */
function changesOf(sites: ReportSite[]): ReportOutline['changes'] {
  const ranked = sites.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const { items, more } = listed(ranked, MOST.sites);
  const groups = new Map<string, { summary: string; sites: SiteLine[] }>();
  for (const site of items) {
    const group = groups.get(site.changeId) ?? { summary: prose(site.summary), sites: [] };
    groups.set(site.changeId, group);
    group.sites.push(siteLine(site));
  }
  return { items: [...groups.values()], more };
}

function rowsOf({ old, new: next, differences }: ReportRun): DifferenceRow[] {
  const rows = differences.map((difference) => ({
    what: difference.where === 'outcome' ? 'outcome' : DIFFERENCES[difference.kind],
    // A call's own text already names it.
    where: difference.kind.startsWith('call-') || difference.where === 'outcome' ? '' : value(difference.where),
    old: value(difference.old ?? ''),
    new: value(difference.new ?? ''),
  }));
  const outcome = { what: 'outcome', where: '', old: value(old.outcome), new: value(next.outcome) };
  const isShown = rows.some((row) => row.old === outcome.old && row.new === outcome.new);
  return isShown ? rows : [outcome, ...rows];
}

function runOutline(run: ReportRun): RunOutline {
  const sdks = run.sdks.map(({ name, old, new: next }) => `${name} ${old === next ? old : `${old} → ${next}`}`);
  const assumed = run.assumptions.length > 0 ? [`Assumed: ${run.assumptions.join('; ')}`] : [];
  return {
    verdict: run.verdict,
    entry: value(run.entry),
    trigger: value(run.trigger),
    reason: prose(run.reason),
    conditions: [[`${PAYLOADS[run.payload]}, ${VARIANTS[run.variant]}`, ...sdks].join('; '), ...assumed].map(prose),
    rows: listed(rowsOf(run), MOST.rows),
  };
}

export function reportOutlineOf(report: Report): ReportOutline {
  const { spec } = report;
  const lists = {
    'Not checked': report.unchecked.map(({ summary, reason }) => `${summary} ${reason}`),
    'To settle this, supply': report.supply,
    'Not covered': report.uncertain,
  };
  const artifacts = listed(spec.artifacts, MOST.artifacts);
  return {
    verdict: report.verdict,
    title: value(`${spec.provider} ${spec.from === null ? '' : `${spec.from} → `}${spec.to}`),
    reason: prose(report.reason),
    notices: [
      ...(report.question ? [`For a person to answer: ${prose(report.question)}`] : []),
      ...(report.advisory ? ['Advisory: no person has verified this spec.'] : []),
    ],
    changes: changesOf(report.sites),
    runs: listed(report.runs.map(runOutline), MOST.runs),
    lists: Object.entries(lists)
      .filter(([, lines]) => lines.length > 0)
      .map(([title, lines]) => ({ title, ...listed(lines.map(prose), MOST.lines) })),
    provenance: [
      ...report.isolation.map((name) => ({ label: 'Isolation', value: name })),
      { label: 'Spec', value: `${spec.id}, revision ${spec.revision}, ${spec.status}` },
      { label: 'Digest', value: spec.digest },
      ...artifacts.items.map(({ sha256, url }) => ({
        label: 'Artifact',
        value: `sha256:${sha256}`,
        source: value(url),
      })),
      ...(artifacts.more > 0 ? [{ label: 'Artifact', value: moreLine(artifacts.more, 'artifact') }] : []),
    ],
  };
}

export function moreLine(count: number, noun: string): string {
  return `… and ${plural(count, `more ${noun}`)} in the JSON report`;
}
