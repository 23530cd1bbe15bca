// A provider of our own, whose second release moves two fields and renames a method, a parameter and two values.
import { onTestFinished } from 'vitest';
import { createUpstreams } from '../../net/upstreams.ts';
import { createCatalog } from '../../providers/catalog.ts';
import { repairSpec } from '../../repair/repair.ts';
import { headwater } from '../support/cli.ts';
import { folderOfTestFile, temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

export const types = (isNew) => `
export interface Line { id: string; quantity: number; ${isNew ? 'renews_at: number;' : ''} }
export interface Owner { id: string; email: string }
${isNew ? 'export interface Billing { account: string | Owner | null; payer: string | Owner; opened_at: string }' : ''}
export interface Plan {
  id: string;
  status: 'active' | '${isNew ? 'canceled' : 'cancelled'}';
  lines: Line[];
  ${isNew ? 'billing: Billing | null;' : 'renews_at: number; account: string | Owner | null; coupon_code: string; payer: Owner; opened_at: number;'}
  ${isNew ? 'extras?: { receipt_url: string };' : 'receipt_url: string;'}
}
export interface PlanCreateParams { name: string; ${isNew ? 'trial_period' : '\n/** @deprecated Use `trial_period`. */ trial_days'}?: number }
export declare class Plans {
  retrieve(id: string): Promise<Plan>;
  create(params: PlanCreateParams): Promise<Plan>;
  ${isNew ? '' : '/** @deprecated Use `archive` instead. */ del(id: string): Promise<Plan>;'}
  archive(id: string): Promise<Plan>;
}
export declare class Acme { constructor(key: string); plans: Plans }
`;

const code = (isNew) => `
const send = async (method, path, body) => {
  const response = await fetch('https://api.acme.test/v1/plans' + path, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error('Acme refused the request');
  return response.json();
};
class Plans {
  retrieve(id) { return send('GET', '/' + id); }
  create(params) { return send('POST', '', params); }
  ${isNew ? '' : "del(id) { return send('DELETE', '/' + id); }"}
  archive(id) { return send('DELETE', '/' + id); }
}
exports.Acme = class Acme { plans = new Plans(); };
`;

const HEAD = `import { Acme } from 'acme';
import { db } from 'some-orm';

const acme = new Acme('key');
`;

/** A module in which `body` has a `plan`, the client `acme` and a `db`. */
export const syncing = (body) => `${HEAD}
export async function sync(id) {
  const plan = await acme.plans.retrieve(id);
  ${body}
}
`;

export const catalog = createCatalog([
  { id: 'acme', name: 'Acme', packages: [{ ecosystem: 'npm', name: 'acme' }], hosts: ['api.acme.test'] },
]);

// The tests of one file share the spec and the cache.
const diffsByCache = new Map();

export function application(files) {
  return temporaryFolder({ 'package.json': '{\n  "dependencies": { "acme": "^1.0.0" }\n}\n', ...files });
}

export async function acmeProvider() {
  const registry = await npmRegistry();
  for (const version of ['1.0.0', '2.0.0']) {
    registry.publish('acme', version, { 'index.d.ts': types(version > '2'), 'index.js': code(version > '2') });
  }
  const cacheFolder = folderOfTestFile('repair-cache');
  const env = { ...registry.env, HEADWATER_CACHE: cacheFolder };
  const diff =
    diffsByCache.get(cacheFolder) ?? (await headwater(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'], { env }));
  diffsByCache.set(cacheFolder, diff);
  const upstreams = createUpstreams({ env, cacheFolder });
  onTestFinished(() => upstreams.close());
  const spec = diff.json;
  // No diff can tell that one value succeeds another. A reviewer says so.
  spec.changes.find(({ target }) => target.name === 'cancelled').replacement = { path: 'canceled', cardinality: 'one' };
  for (const name of ['payer', 'opened_at'])
    spec.changes.find(({ target }) => target.name === name).replacement = {
      path: `billing.${name}`,
      cardinality: 'one',
    };
  const resources = { catalog, upstreams, cacheFolder, allowDraft: true, allowUnisolated: true };
  const repair = async (files, options = {}) => {
    const dir = application(files);
    return { ...(await repairSpec(dir, spec, { ...resources, ...options })), dir };
  };
  return { env, spec, resources, repair };
}
