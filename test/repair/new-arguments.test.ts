import { expect, onTestFinished, test } from 'vitest';
import { createUpstreams } from '../../net/upstreams.ts';
import { repairSpec } from '../../repair/repair.ts';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';
import { application, catalog } from './provider.ts';

const release = (declared, parameters, body) => ({
  'index.d.ts': `export declare class Links { open(${declared}): Promise<{ id: string }> }
    export declare class Acme { links: Links }`,
  'index.js': `class Links {
      async open(${parameters}) {
        const body = JSON.stringify(${body});
        return (await fetch('https://api.acme.test/v1/links', { method: 'POST', body })).json();
      }
    }
    exports.Acme = class Acme { links = new Links(); };`,
});

test('a call that is given the new parameters is not held to what it would send with the old release', async () => {
  const registry = await npmRegistry();
  const old = release('token: string, data?: { minutes?: number }', 'token, data', '{ token, ...data }');
  registry.publish('acme', '1.0.0', old);
  registry.publish('acme', '2.0.0', release('data: { token: string; minutes?: number }', 'data', 'data'));
  const cacheFolder = temporaryFolder();
  const env = { ...registry.env, HEADWATER_CACHE: cacheFolder };
  const { json: spec } = await headwater(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'], { env });
  const upstreams = createUpstreams({ env, cacheFolder });
  onTestFinished(() => upstreams.close());
  const dir = application({
    'links.ts': `import { Acme } from 'acme';
      export const open = (token: string) => new Acme().links.open(token, { minutes: 30 });`,
  });
  const options = { catalog, upstreams, cacheFolder, allowDraft: true, allowUnisolated: true };
  expect(await repairSpec(dir, spec, options)).toMatchObject({
    verdictAfter: 'PASS',
    repairs: [{ patch: expect.stringContaining('open({ token, minutes: 30 })') }],
  });
});
