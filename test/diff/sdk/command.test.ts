import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { diskArtifacts } from '../../../artifacts/disk.ts';
import { readNpmSurface } from '../../../diff/sdk/npm.ts';
import { changeSpecSchema } from '../../../schema/changespec.ts';
import { digestOf } from '../../../specs/draft.ts';
import { headwater } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { npmRegistry } from '../../support/registry.ts';
import { client, release } from './packages.ts';

const OLD = client({ received: 'due: number; items: { id: 1 }[]' });
const NEW = client({ received: 'items: { id: 1; due: number }[]' });

function folders(next = NEW) {
  const manifest = (version) => JSON.stringify({ name: '@acme/sdk', version });
  return temporaryFolder({
    'old/package.json': manifest('1.0.0'),
    'old/index.d.ts': OLD,
    'old/.env': 'KEY=secret',
    'new/package.json': manifest('2.0.0'),
    'new/index.d.ts': next,
    'new.tgz': release(next, { version: '2.0.0' }).bytes,
    'empty/README': '',
    'python/acme/__init__.py': 'def get(id: str) -> None: ...\ndef put(id: str) -> None: ...\n',
    'python2/acme/__init__.py': 'def get(id: str) -> None: ...\n',
  });
}

describe('headwater diff', () => {
  it('prints a draft spec for two releases of a registry', async () => {
    const registry = await npmRegistry();
    registry.publish('@acme/sdk', '1.0.0', { 'index.d.ts': OLD });
    registry.publish('@acme/sdk', '2.0.0', { 'index.d.ts': NEW });
    const { code, json } = await headwater(['diff', 'npm:@acme/sdk@1.0.0', 'npm:@acme/sdk@latest', '--json'], registry);
    expect(code).toBe(0);
    expect(changeSpecSchema.parse(json)).toEqual(json);
    expect(json).toMatchObject({
      provider: 'acme-sdk',
      status: 'draft',
      from: '1.0.0',
      to: '2.0.0',
      digest: digestOf(json),
    });
    expect(json.provenance.artifacts.map(({ sha256 }) => sha256)).toEqual(
      json.changes[0].evidence.map(({ sha256 }) => sha256),
    );
  });

  it('says where a field went, and fails only when asked to', async () => {
    const cwd = folders();
    const { code, stdout } = await headwater(['diff', 'old', 'new.tgz'], { cwd });
    expect(code).toBe(0);
    expect(stdout).toContain('Order.due is gone, and is now at items[].due, one for each item.');
    expect((await headwater(['diff', 'old', 'new', '--fail-on', 'breaking'], { cwd })).code).toBe(1);
  });

  it('tells risky from breaking in --fail-on', async () => {
    const cwd = folders(OLD.replace('due:', '/** @internal */ due:'));
    const runs = ['breaking', 'risky'].map((severity) =>
      headwater(['diff', 'old', 'new', '--fail-on', severity], { cwd }),
    );
    expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 1]);
  });

  it('keeps the bytes that a spec of folders cites, without their secrets', async () => {
    const [cwd, cache] = [folders(), temporaryFolder()];
    const { json } = await headwater(['diff', 'old', 'new', '--json', '--provider', 'shop'], {
      cwd,
      env: { HEADWATER_CACHE: cache },
    });
    const { sha256 } = json.provenance.artifacts[0];
    const bytes = await diskArtifacts(path.join(cache, 'artifacts')).get(sha256);
    expect(json.provider).toBe('shop');
    expect((await readNpmSurface({ name: '@acme/sdk', version: '1.0.0', sha256, bytes })).graph.types).toHaveProperty(
      'Order',
    );
    expect(gunzipSync(bytes).includes('secret')).toBe(false);
  });

  it('compares Python folders', async () => {
    const { json } = await headwater(['diff', 'python', 'python2/acme', '--json'], { cwd: folders() });
    expect(json.source).toEqual({ kind: 'pypi', name: 'acme' });
    expect(json.changes).toMatchObject([{ severity: 'breaking', target: { name: 'put' } }]);
  });

  it.each([
    [['npm:acme', 'npm:acme'], 'npm:acme names no release'],
    [['old', 'missing'], 'old is a package, but missing is no'],
    [['old', 'empty'], 'neither a package.json nor Python code'],
    [['old', 'python'], 'old is a package of npm and python one of pypi'],
    [['old', 'new', '--fail-on', 'all'], 'Allowed choices are breaking, risky'],
  ])('refuses %j', async (args, message) => {
    const { code, stdout, stderr } = await headwater(['diff', ...args], { cwd: folders() });
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toContain(message);
  });
});
