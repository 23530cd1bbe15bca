import { expect, it } from 'vitest';
import { changeSpecSchema } from '../../../schema/changespec.ts';
import { headwater } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';

const CHANGELOG =
  '## 2.0.0 - 2025-03-01\n- ⚠️ Remove `Order.total`\u001b[2J\n- Faster\n## 1.0.0\n- Remove `Order.tax`\n';

const notes = (args, text = CHANGELOG) =>
  headwater(['notes', 'log.md', ...args], { cwd: temporaryFolder({ 'log.md': text }) });

it('prints releases and entries as JSON', async () => {
  expect((await notes(['--json'])).json.releases).toMatchObject([
    {
      version: '2.0.0',
      date: '2025-03-01',
      entries: [
        { line: 2, markedBreaking: true, severity: 'breaking' },
        { text: 'Faster', severity: 'info' },
      ],
    },
    { version: '1.0.0', date: null, entries: [{ markedBreaking: false, severity: 'breaking' }] },
  ]);
});

it('shows what matters, without control characters, and the rest with --all', async () => {
  const { stdout } = await notes([]);
  expect(stdout).toContain('removed property total on Order');
  expect(stdout).not.toContain('\u001b');
  expect(stdout).not.toContain('Faster');
  expect((await notes(['--all'])).stdout).toContain('Faster');
});

it('prints a draft of the breaking entries after --since', async () => {
  const spec = changeSpecSchema.parse((await notes(['--spec', '--provider', 'acme', '--since', '1.0.0'])).json);
  expect(spec).toMatchObject({
    provider: 'acme',
    status: 'draft',
    to: '2.0.0',
    changes: [{ target: { name: 'total' } }],
  });
});

it.each([
  [[], '', 'log.md: it is empty'],
  [[], '# Title', 'No release notes were found'],
  [['--since', 'lately'], CHANGELOG, 'compared with --since lately'],
])('exits 2 on bad input %#', async (args, text, message) => {
  expect(await notes(args, text)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
