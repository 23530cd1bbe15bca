// A provider of our own: an SDK in two versions on a loopback registry, and a catalog file for its webhooks.
import path from 'node:path';
import { headwater } from '../support/cli.ts';
import { folderOfTestFile, temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';

const types = (isNew) => `
export interface Line { id: string; quantity: number; ${isNew ? 'renews_at: number;' : ''} }
export interface Plan {
  id: string;
  status: 'draft' | 'active' | 'paused';
  metadata: { [key: string]: string };
  lines: Line[];
  ${isNew ? '' : 'renews_at: number;'}
}
export interface PlanRenewedEvent { id: string; type: 'plan.renewed'; data: Plan }
export interface PlanEndedEvent { id: string; type: 'plan.ended'; data: Plan }
export type Event = PlanRenewedEvent | PlanEndedEvent;
export declare class Plans {
  retrieve(id: string): Promise<Plan>;
  ${isNew ? '' : 'preview(id: string): Promise<Plan>;'}
}
export declare class Webhooks { unwrap(body: string, signature: string, secret: string): Event }
export declare class Acme { constructor(key: string); plans: Plans; webhooks: Webhooks }
`;

const code = (isNew) => `
const { createHmac } = require('node:crypto');
const https = require('node:https');
const get = (path) => new Promise((resolve, reject) => {
  https.get('https://api.acme.test' + path, async (response) => {
    let text = '';
    for await (const chunk of response) text += chunk;
    resolve(JSON.parse(text));
  }).on('error', reject);
});
class Plans {
  #base = '/v1/plans/';
  retrieve(id) {
    if (typeof id !== 'string') throw new TypeError('id must be a string');
    return get(this.#base + id);
  }
  ${isNew ? '' : "preview(id) { return get(this.#base + id + '/preview'); }"}
}
exports.Acme = class Acme {
  plans = new Plans();
  webhooks = {
    unwrap(body, signature, secret) {
      if (createHmac('sha256', secret).update(body).digest('hex') !== signature) throw new Error('bad signature');
      return JSON.parse(body);
    },
  };
};
`;

const CATALOG_FILE = `
name: Acme
packages: [{ ecosystem: npm, name: acme }]
hosts: [api.acme.test]
webhooks:
  signature: { algorithm: sha256, signs: "{body}", encoding: hex, secret: { encoding: text } }
  headers: { Acme-Signature: "{signature}" }
  type: { path: type }
  object: data
  parsers: { npm: [webhooks.unwrap] }
`;

export const APPLICATION = {
  'package.json': JSON.stringify({ dependencies: { acme: '1.0.0' } }),
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] }, /* a comment */ }, }',
  'lib/acme.ts': "import { Acme } from 'acme';\nexport const acme = new Acme(process.env.ACME_KEY!);",
  'lib/db.ts': "import { Client } from 'some-orm';\nexport const db = new Client();",
};

/** A Next.js route in which `body` has the renewed `plan` and a `db`. */
export function webhookRoute(body) {
  return {
    'app/api/hook/route.ts': `import { acme } from '@/lib/acme';
import { db } from '@/lib/db';
export async function POST(request: Request) {
  const signature = request.headers.get('Acme-Signature')!;
  const event = acme.webhooks.unwrap(await request.text(), signature, process.env.ACME_WEBHOOK_SECRET!);
  if (event.type === 'plan.renewed') {
    const plan = event.data;
    ${body}
  }
  return Response.json({ received: true });
}`,
  };
}

// The tests of one file share the spec and the cache, as reading an SDK's types is most of their time.
const diffsByCache = new Map();

export function publishAcme(registry, version) {
  const isNew = version === '2.0.0';
  registry.publish('acme', version, { 'index.d.ts': types(isNew), 'index.js': code(isNew) });
}

/** Publishes both versions and diffs them. `verify(files, flags)` then runs an application against that draft. */
export async function acmeProvider() {
  const registry = await npmRegistry();
  for (const version of ['1.0.0', '2.0.0']) publishAcme(registry, version);
  const data = temporaryFolder({ 'providers/acme.yaml': CATALOG_FILE });
  const cache = folderOfTestFile('acme-cache');
  const env = { ...registry.env, HEADWATER_DATA: data, HEADWATER_CACHE: cache };
  const diff =
    diffsByCache.get(cache) ?? (await headwater(['diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json'], { env }));
  diffsByCache.set(cache, diff);
  const spec = path.join(temporaryFolder({ 'spec.json': diff.stdout }), 'spec.json');
  const verify = async (files, flags = ['--allow-draft'], { ownProcess = false } = {}) => {
    const dir = temporaryFolder({ ...APPLICATION, ...files });
    return Object.assign(
      await headwater(['verify', dir, '--spec', spec, '--json', '--no-types', ...flags], { env, ownProcess }),
      {
        dir,
      },
    );
  };
  return { env, data, spec: diff.json, verify };
}
