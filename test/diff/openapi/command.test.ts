import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { changeSpecSchema } from '../../../schema/changespec.ts';
import { headwater } from '../../support/cli.ts';
import { faultyServer } from '../../support/collector.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { integer, object, receiving, string } from './documents.ts';

const full = JSON.stringify(object({ id: string, total: integer }));
const bare = JSON.stringify(object({ id: string }));
const referring = ($ref) => JSON.stringify(receiving({ $ref, example: { $ref: '/not/followed.json' } }));
const serving = (files) =>
  faultyServer(({ url }, response) => (files[url] ? response.end(files[url]) : response.writeHead(404).end()));

describe('headwater diff on documents', () => {
  it('prints a valid spec that cites each file, and fails on request', async () => {
    const root = referring('models/the%20order.json');
    const cwd = temporaryFolder({
      'a/api.json': root,
      'a/models/the order.json': full,
      'b/api.json': root,
      'b/models/the order.json': bare,
    });
    const { code, json } = await headwater(['diff', 'a/api.json', 'b/api.json', '--json', '--fail-on', 'breaking'], {
      cwd,
    });
    expect(code).toBe(1);
    expect(changeSpecSchema.parse(json)).toMatchObject({ provider: 'shop', changes: [{ target: { name: 'total' } }] });
    expect(json.from).not.toBe(json.to);
    const cited = json.provenance.artifacts.map(({ side, role, name }) => [side, role, name]);
    expect(cited.slice(2)).toEqual([
      ['new', 'document', undefined],
      ['new', 'part', 'models/the order.json'],
    ]);
  });

  it('keeps a $ref inside the folder, or the repository, unless it is allowed out', async () => {
    const files = {
      'api/up.json': referring('../order.json'),
      'api/link.json': referring('inside.json'),
      'order.json': full,
    };
    const cwd = temporaryFolder(files);
    symlinkSync(path.join(cwd, 'order.json'), path.join(cwd, 'api/inside.json'));
    for (const file of ['api/up.json', 'api/link.json']) {
      expect(await headwater(['diff', file, file], { cwd })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('--allow-ref'),
      });
    }
    expect((await headwater(['diff', 'api/up.json', 'api/up.json', '--allow-ref', '.'], { cwd })).code).toBe(0);
    const repository = temporaryFolder({ ...files, '.git/HEAD': '' });
    expect((await headwater(['diff', 'api/up.json', 'api/up.json'], { cwd: repository })).code).toBe(0);
  });

  it('reads URLs, and asks no other origin unless it is allowed', async () => {
    const other = await serving({ '/order.json': bare });
    const { url } = await serving({
      '/a/api.json': referring('../order.json'),
      '/order.json': full,
      '/b.json': referring(`${other.url}/order.json`),
    });
    const args = ['diff', `${url}/a/api.json`, `${url}/b.json`, '--json'];
    expect((await headwater(args)).code).toBe(2);
    expect(other.requests).toEqual([]);
    expect((await headwater([...args, '--allow-ref', other.url])).json.changes).toMatchObject([
      { target: { name: 'total' } },
    ]);
  });

  it('never lets a document on the web read a local file', async () => {
    const folder = temporaryFolder({ 'order.json': full });
    const { url } = await serving({ '/api.json': referring(`file://${folder}/order.json`) });
    expect((await headwater(['diff', `${url}/api.json`, `${url}/api.json`, '--allow-ref', folder])).code).toBe(2);
  });
});
