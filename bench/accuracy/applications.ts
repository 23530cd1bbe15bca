// Scan, verify and repair, on public applications at a commit where they use something that a provider later broke.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RepairReport } from '../../schema/repair.ts';
import type { Report } from '../../schema/report.ts';
import { type Bench, type Finding, headwater, labels } from './bench.ts';

interface Line {
  file: string;
  line: number;
}

interface Application {
  id?: string;
  repo: string;
  /** A note that starts with "derived" marks a line that only follows from another. */
  affected: (Line & { change: string; note?: string })[];
  lookalikes: Line[];
  stripe_verdict?: 'FAIL' | 'unaffected';
}

interface Source {
  /** How the labels of its changes start. */
  label: string;
  files: RegExp;
  /** The command that prints its spec, if its inputs are at hand. */
  command(bench: Bench): string[] | undefined;
}

const npm = (label: string, ...releases: string[]): Source => ({
  label,
  files: /(?<!\.py)$/,
  command: () => ['diff', ...releases.map((release) => `npm:${release}`)],
});

const python = (label: string, ...releases: string[]): Source => ({
  label,
  files: /\.py$/,
  command: ({ pythonSdks }) =>
    pythonSdks ? ['diff', ...releases.map((release) => path.join(pythonSdks, release))] : undefined,
});

const notes = (label: string, provider: string, file: string): Source => ({
  label,
  files: /$/,
  command: ({ corpus }) => {
    const page = path.join(corpus, 'release-notes', file);
    return existsSync(page) ? ['notes', page, '--spec', '--provider', provider] : undefined;
  },
});

const STRIPE = npm('stripe:', 'stripe@17.7.0', 'stripe@18.0.0');
const SOURCES = [
  STRIPE,
  npm('openai-node:', 'openai@3.3.0', 'openai@4.0.0'),
  python('stripe:', 'stripe-11.2.0', 'stripe-14.1.0'),
  python('openai-python:', 'openai-0.28.0', 'openai-1.5.0'),
  notes('openai-api:', 'openai', 'openai-deprecations-html/openai_deprecations.html'),
];

const isClear = (verdict: string) => verdict === 'PASS' || verdict === 'SKIP';

function specOf(bench: Bench, source: Source): string {
  const file = path.join(bench.scratch, `spec-${SOURCES.indexOf(source)}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(headwater(...(source.command(bench) ?? []))));
  return file;
}

function applicationsOf(bench: Bench): (Application & { dir: string })[] {
  if (!bench.checkouts) bench.skip('the applications, as --checkouts is not given');
  return labels<{ consumers: Application[] }>(bench, 'consumers.json').consumers.flatMap((application) => {
    if (!bench.checkouts) return [];
    const dir = path.join(bench.checkouts, application.id ?? application.repo.replace('/', '+'));
    if (!existsSync(dir)) bench.skip(`${application.repo}, as ${dir} is missing`);
    return existsSync(dir) ? { ...application, dir } : [];
  });
}

export function* scan(bench: Bench): Iterable<Finding> {
  const available = SOURCES.filter(({ command }) => command(bench));
  for (const { repo, dir, affected, lookalikes, stripe_verdict } of applicationsOf(bench)) {
    const primary = affected.filter(({ note }) => !note?.startsWith('derived'));
    const sourceOf = ({ change, file }: (typeof affected)[number]) =>
      available.find(({ label, files }) => change.startsWith(label) && files.test(file));
    const sources = new Set([...primary.flatMap((line) => sourceOf(line) ?? []), ...(stripe_verdict ? [STRIPE] : [])]);
    const sites = [...sources].flatMap(
      (source) => headwater<{ sites: Line[] }>('scan', dir, '--spec', specOf(bench, source)).sites,
    );
    const isFlagged = ({ file, line }: Line) => sites.some((site) => site.file === file && site.line === line);
    const factOf = ({ file, line }: Line) => `${repo}: ${file}:${line}`;
    for (const line of primary) {
      const source = sourceOf(line);
      if (source)
        yield [
          `Affected lines found, ${line.file.endsWith('.py') ? 'Python' : 'JavaScript and TypeScript'}`,
          isFlagged(line),
          factOf(line),
        ];
      else bench.skip(`${repo}: ${line.change}, for which there is no spec`);
    }
    for (const line of sources.size > 0 ? lookalikes : [])
      yield ['Look-alike lines left alone', !isFlagged(line), factOf(line)];
  }
}

function run<Result>(bench: Bench, command: string, dir: string): Result {
  return headwater(command, dir, '--spec', specOf(bench, STRIPE), '--allow-draft');
}

export function* verify(bench: Bench): Iterable<Finding> {
  for (const { repo, dir, stripe_verdict: expected } of applicationsOf(bench)) {
    if (!expected) continue;
    const { verdict } = run<Report>(bench, 'verify', dir);
    if (expected === 'FAIL') yield ['Broken applications given FAIL', verdict === 'FAIL', `${repo}: ${verdict}`];
    else yield ['Sound applications cleared', isClear(verdict), `${repo}: ${verdict}`];
  }
}

/** The patches are judged from outside: git applies them to a copy, and `verify` is asked about the result. */
export function* repair(bench: Bench): Iterable<Finding> {
  for (const { repo, dir } of applicationsOf(bench).filter(({ stripe_verdict }) => stripe_verdict === 'FAIL')) {
    const { repairs, remaining } = run<RepairReport>(bench, 'repair', dir);
    yield ['Broken applications offered a verified patch', repairs.length > 0, repo];
    const copy = path.join(bench.scratch, 'patched');
    cpSync(realpathSync(dir), copy, { recursive: true, verbatimSymlinks: true });
    for (const { patch, title } of repairs) {
      yield [
        'Patches that `git apply` takes',
        spawnSync('git', ['apply'], { cwd: copy, input: patch }).status === 0,
        `${repo}: ${title}`,
      ];
    }
    const { verdict } = run<Report>(bench, 'verify', copy);
    const left = [...new Set(remaining.map(({ summary }) => summary))].join(' ');
    yield ['Broken applications that pass once patched', isClear(verdict), `${repo}: ${verdict}. ${left}`];
    rmSync(copy, { recursive: true });
  }
}
