import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { gitRevision } from '../../checkout/revision.ts';
import { workingTree } from '../../checkout/working-tree.ts';
import { bumpsBetween } from '../../inventory/bumps.ts';
import { readInventory } from '../../inventory/read.ts';
import { sourceFiles } from '../../languages/languages.ts';
import { temporaryFolder } from '../support/folders.ts';
import { catalog, commitAll, inventoryOf } from './repositories.ts';

const codeIn = (source) => sourceFiles(source).map(({ path }) => path);
const empty = (names) => Object.fromEntries(names.map((name) => [name, '']));

describe('the listing', () => {
  const own = ['app/api/build/route.ts', 'app/keep.gen.ts', 'app/é x.py', 'vendor/__init__.py'];
  const foreign = [
    'a.gen.ts',
    'secret/a.ts',
    'dist/a.js',
    'web/out/a.js',
    'web/node_modules/a/a.js',
    'env/lib/a.py',
    'app/a.min.js',
  ];
  const files = {
    ...empty([...own, ...foreign, 'env/pyvenv.cfg', 'web/package.json']),
    '.gitignore': '\ufeff*.gen.ts\r\n/secret/\r\n',
    'app/.gitignore': '!keep.gen.ts',
  };

  it('is the same without git, with git and at a revision', () => {
    const dir = temporaryFolder(files);
    expect(codeIn(workingTree(dir))).toEqual(own);
    commitAll(dir);
    expect(codeIn(workingTree(dir))).toEqual(own);
    expect(codeIn(gitRevision(dir, 'HEAD'))).toEqual(own);
    expect(codeIn(workingTree(path.join(dir, 'secret')))).toEqual(['a.ts']);
  });

  it('has new files and committed ignored ones, and not deleted ones', () => {
    const dir = temporaryFolder(empty(['kept.ts', 'deleted.ts']));
    commitAll(dir);
    writeFileSync(path.join(dir, '.gitignore'), 'kept.ts');
    writeFileSync(path.join(dir, 'new.ts'), '');
    rmSync(path.join(dir, 'deleted.ts'));
    expect(codeIn(workingTree(dir))).toEqual(['kept.ts', 'new.ts']);
  });

  it("follows a link only to one of the repository's files, and drops a byte order mark", () => {
    const dir = temporaryFolder({ 'a.ts': '\ufeffé', '.gitignore': '.env', '.env': 'KEY=secret' });
    const links = { 'b.ts': 'a.ts', 'env.ts': '.env', 'git.ts': '.git/config', 'loop.ts': 'loop.ts' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, path.join(dir, link));
    symlinkSync(temporaryFolder({ 'outside.ts': 'x' }), path.join(dir, 'folder'));
    symlinkSync(path.join(temporaryFolder({ 'outside.ts': 'x' }), 'outside.ts'), path.join(dir, 'link.ts'));
    commitAll(dir);
    for (const source of [workingTree(dir), gitRevision(dir, 'HEAD')]) {
      expect(sourceFiles(source).map(({ text }) => text)).toEqual(['é', 'é', ...Array(4).fill(undefined)]);
      expect(source.read('folder/outside.ts')).toBeUndefined();
    }
  });

  it('refuses what is no folder or no revision', () => {
    const dir = temporaryFolder({ 'a.ts': '' });
    commitAll(dir);
    expect(() => workingTree(path.join(dir, 'a.ts'))).toThrow('is not a folder');
    expect(() => gitRevision(dir, 'origin/none')).toThrow(/at "origin\/none".*fetch that revision/);
    expect(() => gitRevision(dir, '--help')).toThrow('at "--help"');
  });
});

describe('bumps', () => {
  const manifest = (range) => ({ dependencies: { acme: range, zod: '4.0.0' } });
  const client = (options) => `import Acme from 'acme';\nexport default new Acme(key${options});`;
  const pinned = (version) => client(`, { apiVersion: '${version}' }`);
  const between = async (before, after) => bumpsBetween(await inventoryOf(before), await inventoryOf(after));

  it("compares a folder of a repository with an earlier revision's", async () => {
    const root = temporaryFolder({
      'web/package.json': JSON.stringify(manifest('2.0.0')),
      'web/a.ts': pinned('2024-01-01'),
    });
    commitAll(root);
    const dir = path.join(root, 'web');
    writeFileSync(path.join(dir, 'package.json'), JSON.stringify(manifest('^3.1.0')));
    writeFileSync(path.join(dir, 'a.ts'), pinned('2025-01-01'));
    expect(
      bumpsBetween(await readInventory(gitRevision(dir, 'HEAD'), catalog), await readInventory(dir, catalog)),
    ).toEqual([
      {
        kind: 'package',
        ecosystem: 'npm',
        name: 'acme',
        provider: 'acme',
        from: '2.0.0',
        to: '3.1.0',
        workspaces: ['.'],
      },
      {
        kind: 'apiVersion',
        provider: 'acme',
        from: '2024-01-01',
        to: '2025-01-01',
        places: [{ file: 'a.ts', line: 2 }],
      },
    ]);
  });

  it('gives one bump for several workspaces, and follows one that moved', async () => {
    const before = {
      'a/package.json': manifest('2.0.0'),
      'b/package.json': manifest('2.0.0'),
      'c/package.json': manifest('1.0.0'),
    };
    const after = {
      'a/package.json': manifest('3.0.0'),
      'moved/package.json': manifest('3.0.0'),
      'c/package.json': manifest('1.0.0'),
    };
    expect(await between(before, after)).toMatchObject([{ from: '2.0.0', to: '3.0.0', workspaces: ['a', 'moved'] }]);
    expect(await between(before, before)).toEqual([]);
  });

  it('does not take a further copy of a package for a bump', async () => {
    const files = (...versions) => ({
      'package.json': {},
      'package-lock.json': {
        packages: Object.fromEntries(versions.map((version) => [`${version}/node_modules/acme`, { version }])),
      },
    });
    expect(await between(files('2.0.0'), files('2.0.0', '3.0.0'))).toEqual([]);
    expect(await between(files('2.0.0'), files('1.0.0', '3.0.0'))).toMatchObject([{ from: '2.0.0', to: '3.0.0' }]);
  });

  it("takes a pin's removal for a move to the SDK's own version", async () => {
    const files = (code) => ({ 'package.json': manifest('3.0.0'), 'a.ts': code });
    expect(await between(files(pinned('2024-01-01')), files(client('')))).toMatchObject([
      { from: '2024-01-01', to: '2025-01-01.fir' },
    ]);
  });
});
