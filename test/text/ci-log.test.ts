import { Command } from 'commander';
import { expect, it, onTestFinished, vi } from 'vitest';
import { note, print } from '../../cli/output.ts';
import { workflowCommand } from '../../report/workflow-command.ts';
import { inertHtmlInLog, inertInLog } from '../../text/ci-log.ts';

const COMMAND = /^\s*::|##(?:vso|teamcity)?\[/m;
const HOSTILE = '::stop-commands::x\n \t::error::y\r::add-mask::z ###[error]a ##vso[task.complete] ##teamcity[b]';

function written(stream, write) {
  const spy = vi.spyOn(stream, 'write').mockReturnValue(true);
  onTestFinished(() => spy.mockRestore());
  write();
  return spy.mock.calls.map(([text]) => text).join('');
}

it('prints no command, on either stream', () => {
  const printed = written(process.stdout, () => print(new Command(), HOSTILE, String));
  expect(printed).toMatch(/^: :stop-commands::x\n/);
  expect(printed + written(process.stderr, () => note(HOSTILE))).not.toMatch(COMMAND);
});

it.each([
  ['json', true],
  ['format', 'sarif'],
])('keeps the value of JSON under --%s', (option, value) => {
  const command = new Command().setOptionValue(option, value);
  const printed = written(process.stdout, () => print(command, { text: HOSTILE }, JSON.stringify));
  expect(printed).not.toMatch(COMMAND);
  expect(JSON.parse(printed)).toEqual({ text: HOSTILE });
});

it('prints its own annotation, and no other inside it', () => {
  const annotation = () => workflowCommand('error', { title: HOSTILE }, HOSTILE);
  const printed = written(process.stdout, () =>
    print(new Command().setOptionValue('format', 'github'), {}, annotation),
  );
  expect(printed).toMatch(/^::error title=[^\r\n]*\n$/);
  expect(printed).not.toContain('##[');
});

it('leaves ordinary text and style sheets alone', () => {
  const ordinary = '## [1.0.0]\nStripe::Charge at ::1\n: done';
  expect(inertInLog(ordinary)).toBe(ordinary);
  expect(inertHtmlInLog('<style>\n::marker {}</style>##[a')).toBe('<style>\n::marker {}</style>#&#35;[a');
});
