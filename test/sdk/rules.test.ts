import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { RULES } from '../../diff/sdk/compare/rules.ts';
import { packagePath } from '../../platform/package-path.ts';

it('documents every rule with its severities', () => {
  const manual = readFileSync(packagePath('docs', 'sdk-diff.md'), 'utf8').replace(/ +/g, ' ');
  for (const [id, { severity }] of Object.entries(RULES)) {
    const severities = typeof severity === 'string' ? severity : `${severity.request} | ${severity.response}`;
    expect(manual).toContain(`| \`${id}\` | ${severities} |`);
  }
});
