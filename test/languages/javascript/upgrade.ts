// An application with two releases of the made-up package `parcels`.
import { expect, onTestFinished } from 'vitest';
import { createUpstreams } from '../../../net/upstreams.ts';
import { loadCatalog } from '../../../providers/catalog.ts';
import { specWithNoChanges } from '../../../repository/check/steps.ts';
import { upgradeChecks } from '../../../verify/proofs/types.ts';
import { openRepository } from '../../../verify/verify.ts';
import { gitRepository } from '../../repository/repository.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { npmRegistry } from '../../support/registry.ts';

const catalog = await loadCatalog({ folders: [] });

/** Each release is its files, with more of its manifest under `manifest`. `others` are `[name, version, release]`. */
export async function upgrade({ old, next, others = [], app }) {
  const registry = await npmRegistry();
  const releases = [['parcels', '1.0.0', old], ['parcels', '2.0.0', next], ...others];
  for (const [name, version, { manifest, ...files }] of releases) registry.publish(name, version, files, { manifest });
  const { dir } = gitRepository({ 'package.json': '{"dependencies":{"parcels":"2.0.0"}}', ...app });
  const cacheFolder = temporaryFolder();
  const upstreams = createUpstreams({ env: registry.env, cacheFolder });
  onTestFinished(() => upstreams.close());
  const spec = specWithNoChanges({ ecosystem: 'npm', name: 'parcels', from: '1.0.0', to: '2.0.0' });
  const [check] = upgradeChecks(await openRepository(dir, catalog), spec, { cacheFolder, upstreams });
  return check.open();
}

export const placesOf = ({ breaks }) => breaks.map(({ file, line }) => `${file}:${line}`);

/** The lines that end in `// breaks` must break, and no others. */
export async function expectMarkedLines(setup) {
  const findings = await (await upgrade(setup)).check();
  const marked = Object.entries(setup.app).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.endsWith('// breaks') ? `${file}:${index + 1}` : [])),
  );
  expect(placesOf(findings).sort()).toEqual(marked.sort());
  return findings;
}

export const CLIENT = {
  old: {
    'index.d.ts': `export interface Label { id: string; weight: number; kind: 'BOX' | 'TUBE' }
      export class Client {
        constructor(options: { token: string; version?: '2023' });
        /** @deprecated Use \`labels.get\`. */
        getLabel(id: string): Promise<Label>;
        shelf(name: string): { put(label: Label): void };
        send(options: { to: string; reply_to?: string; note?: string }, done?: () => void): Promise<Label>;
        list(): Promise<Label[]>;
        store(): Promise<boolean>;
        session(): { user: string };
      }`,
  },
  next: {
    'index.d.ts': `export interface Label { id: string; weight?: number; kind: 0 | 1 }
      export class Client {
        constructor(options: { token: string; version?: '2024' });
        labels: { get(id: string): Promise<Label> };
        send(options: { to: string; replyTo?: string; note?: string }): Promise<Label>;
        list(): Promise<{ items: Label[] }>;
        store(): Promise<void>;
        session(): Promise<{ user: string }>;
      }`,
  },
};
