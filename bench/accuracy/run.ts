// Compares the built command with a corpus of labelled material, and prints the figures and every miss as Markdown.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { startDeadEnd } from '../dead-end.ts';
import { repair, scan, verify } from './applications.ts';
import type { Area, Finding } from './bench.ts';
import { notes } from './notes.ts';
import { openapi, rules } from './openapi.ts';
import { sdk } from './sdk.ts';

const AREAS = new Map<string, Area>(Object.entries({ openapi, rules, notes, sdk, scan, verify, repair }));
const USAGE = `Usage: npm run accuracy -- CORPUS [${[...AREAS.keys()].join('|')}...] [--checkouts DIR] [--python-sdks DIR]`;

function section(name: string, findings: Finding[], skipped: Set<string>): string {
  const rows = [...new Set(findings.map(([measure]) => measure))].map((measure) => {
    const all = findings.filter(([other]) => other === measure);
    return `| ${measure} | ${all.filter(([, agrees]) => agrees).length} of ${all.length} |`;
  });
  const misses = findings.flatMap(([measure, agrees, fact]) => (agrees ? [] : `- Miss (${measure}): ${fact}`));
  const parts = [
    [`## ${name}`],
    rows.length > 0 ? ['| Measure | Result |', '|---|---|', ...rows] : [],
    [...misses, ...[...skipped].map((what) => `- Not measured: ${what}`)],
  ];
  return parts.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { checkouts: { type: 'string' }, 'python-sdks': { type: 'string' } },
});
const [corpus, ...asked] = positionals;
if (!corpus || !existsSync(corpus) || !asked.every((name) => AREAS.has(name))) {
  console.error(USAGE);
  process.exit(2);
}

await startDeadEnd();
const scratch = mkdtempSync(path.join(os.tmpdir(), 'headwater-accuracy-'));
try {
  for (const [name, area] of [...AREAS].filter(([name]) => asked.length === 0 || asked.includes(name))) {
    const skipped = new Set<string>();
    const folders = { corpus, scratch, checkouts: values.checkouts, pythonSdks: values['python-sdks'] };
    console.log(section(name, [...area({ ...folders, skip: (what) => skipped.add(what) })], skipped));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
