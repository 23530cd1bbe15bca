// The name on npm's registry is not this project's. Whoever takes it would get the tokens of those who ran it.
import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { workingTree } from '../../checkout/working-tree.ts';
import { commandName } from '../../platform/command-name.ts';
import { packagePath } from '../../platform/package-path.ts';

const INSTALLER = /\b(?:[pb]?npx|bunx|(?:p?npm|yarn|bun)(?: global)? (?:i|install|add|exec|x|dlx))/;
const FETCHES = new RegExp(`${INSTALLER.source}(?: +-[\\w=-]*)* +(?:--package=)?headwater(?![\\w/-]|\\.\\w)`);

it.each(['npx', 'npx -y', 'npm i -g', 'npm exec --', 'pnpm dlx'])('knows that "%s" fetches a name', (installer) => {
  expect(`${installer} headwater@latest pull`).toMatch(FETCHES);
  expect(`${installer} headwater-0.1.0.tgz`).not.toMatch(FETCHES);
});

it('has no doc, template or message that fetches the name from npm', () => {
  const files = workingTree(packagePath()).paths.filter((file) => !/^test\/|\.(png|gz)$/.test(file));
  expect(files).toContain('README.md');
  expect(files.filter((file) => FETCHES.test(readFileSync(packagePath(file), 'utf8')))).toEqual([]);
});

it('names its own file in a hint where npm started it', () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('npm_command', 'start');
  expect(commandName()).toBe('node dist/headwater.js');
  vi.stubEnv('npm_command', '');
  expect(commandName()).toBe('headwater');
});
