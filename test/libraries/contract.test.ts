// The one suite that every library passes. All fixtures of a language share a repository, and so one verification.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { LIBRARIES } from '../../libraries/table.ts';
import { python } from '../languages/python/driver.ts';
import { FIXTURES, repositoryOf, withParcels } from './fixtures.ts';

async function scanAndVerify(files) {
  const run = await withParcels(files);
  const [scan, report] = await Promise.all([run('scan'), run('verify', '--allow-draft')]);
  return { files, scan: scan.json, report: report.json };
}

test('every library has a fixture, and every fixture a library', () => {
  expect([...new Set(FIXTURES.map(({ id }) => id))].sort()).toEqual(LIBRARIES.map(({ id }) => id).sort());
});

test('a library says that it has a Python shim if it has one', () => {
  const hasFile = ({ id }) => existsSync(path.join(import.meta.dirname, '../../libraries', id, 'shim.py'));
  expect(LIBRARIES.filter(({ hasPythonShim }) => hasPythonShim)).toEqual(LIBRARIES.filter(hasFile));
});

describe.each(python ? ['JavaScript', 'Python'] : ['JavaScript'])('%s', { timeout: 300_000 }, (language) => {
  const fixtures = FIXTURES.filter((fixture) => fixture.language === language);
  const results = {};

  function resultsOf(side) {
    results[side] ??= scanAndVerify(repositoryOf(fixtures, side));
    return results[side];
  }

  async function resultOf(side, { folder }) {
    const { files, scan, report } = await resultsOf(side);
    const isInside = ({ file }) => file?.startsWith(`${folder}/`);
    const gaps = scan.gaps.filter((gap) => isInside(gap) && gap.specIds.length > 0);
    return {
      found: scan.sites.filter(isInside),
      judged: report.sites.filter(isInside).map(({ verdict, reason }) => ({ verdict, reason })),
      doubted: gaps.map(({ file, line, message }) => ({ code: files[file].split('\n')[line - 1], message })),
      outcomes: report.runs.filter((run) => run.entry.startsWith(`${folder}/`)).map(({ old }) => old.outcome),
    };
  }

  test.each(fixtures)('$folder fails', async (fixture) => {
    const { found, judged, doubted, outcomes } = await resultOf('failing', fixture);
    if (fixture.failing) {
      const message = expect.stringContaining('requires `due_at`');
      expect(doubted).toEqual([{ code: expect.stringContaining('due_at'), message }]);
      expect(judged).toContainEqual({ verdict: 'INDETERMINATE', reason: message });
      return;
    }
    expect(judged).toMatchObject([{ verdict: fixture.verdict ?? 'FAIL' }]);
    if (fixture.framework) expect(found[0].entryPoints[0].framework).toBe(fixture.framework);
    if (fixture.sink) expect(found[0].sinks).toMatchObject([{ kind: fixture.sink }]);
    if (fixture.answers) expect(outcomes[0]).toMatch(`responded ${fixture.answers}`);
  });

  test.each(fixtures)('$folder passes', async (fixture) => {
    const { judged, doubted } = await resultOf('passing', fixture);
    const reads = Object.values(fixture.files).filter((text) => text.includes('$READ'));
    expect(doubted).toEqual([]);
    expect(judged).toMatchObject(reads.map(() => ({ verdict: 'PASS' })));
  });

  test('the passing fixtures pass as a whole', async () => {
    expect((await resultsOf('passing')).report.verdict).toBe('PASS');
  });
});
