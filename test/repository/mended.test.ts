// The everyday flow: a bump fails, the code is mended in the same change, and the check is then clear.
import { expect, test } from 'vitest';
import { headwater } from '../support/cli.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';
import { dependingOn, gitRepository } from './repository.ts';

const POST = `const post = async (path, data) =>
  (await fetch('https://api.acme.test/v1/' + path, { method: 'POST', body: JSON.stringify(data) })).json();`;

const OLD = {
  'index.d.ts': `export interface Sent { id: string }
    export declare class Acme {
      mail(mail: { to: string; reply_to?: string }): Promise<Sent>;
      link(token: string, options?: { minutes?: number }): Promise<Sent>;
      ping(host: string, port: number): Promise<Sent>;
      run(threadId: string, runId: string): Promise<Sent>;
      load(id: string, done: (error: Error | null, sent: Sent) => void): void;
      whoami(): Sent;
      list(): Promise<Sent[]>;
      shelve(id: string): Promise<Sent>;
    }
    export declare function sign(text: string): string;`,
  'index.js': `${POST}
    exports.Acme = class Acme {
      mail({ to, reply_to }) { return post('mails', { to, reply_to }); }
      link(token, options) { return post('links', { token, ...options }); }
      ping(host, port) { return post('pings', { host, port }); }
      run(threadId, runId) { return post('threads/' + threadId + '/runs/' + runId); }
      load(id, done) { post('loads', { id }).then((sent) => done(null, sent), done); }
      whoami() { return { id: 'me' }; }
      async list() { return [{ id: 'a' }]; }
      shelve(id) { return post('shelves', { id }); }
    };
    exports.sign = (text) => text + '!';`,
};

const NEXT = {
  'index.d.ts': `export interface Sent { id: string }
    export declare class Acme {
      mail(mail: { to: string; replyTo?: string }): Promise<Sent>;
      link(options: { token: string; minutes?: number }): Promise<Sent>;
      ping(target: { host: string; port: number }): Promise<Sent>;
      run(runId: string, params: { thread_id: string }): Promise<Sent>;
      load(id: string): Promise<Sent>;
      whoami(): Promise<Sent>;
      list(): Promise<{ items: Sent[]; cursor: string }>;
      shelves: { shelve(id: string): Promise<Sent> };
    }`,
  'index.js': `${POST}
    exports.Acme = class Acme {
      mail({ to, replyTo }) { return post('mails', { to, reply_to: replyTo }); }
      link(options) { return post('links', options); }
      ping({ host, port }) { return post('pings', { host, port }); }
      run(runId, { thread_id }) { return post('threads/' + thread_id + '/runs/' + runId); }
      load(id) { return post('loads', { id }); }
      async whoami() { return { id: 'me' }; }
      async list() { return { items: [{ id: 'a' }], cursor: '' }; }
      shelves = { shelve: (id) => post('shelves', { id }) };
    };`,
  'signing.d.ts': 'export declare function sign(text: string): string;',
  'signing.js': "exports.sign = (text) => text + '!';",
};

const using = (body) =>
  `import { Acme } from 'acme';\nconst acme = new Acme();\nexport async function act(id) {\n  ${body}\n}\n`;
const signing = (module) => `import { sign } from '${module}';\nexport const act = (id) => sign(id);\n`;

/** Each file before and after it is mended. */
const FILES = {
  'renamed-option': ["return acme.mail({ to: id, reply_to: 'a' });", "return acme.mail({ to: id, replyTo: 'a' });"].map(
    using,
  ),
  merged: ['return acme.link(id, { minutes: 5 });', 'return acme.link({ token: id, minutes: 5 });'].map(using),
  gathered: ["return acme.ping('a.test', 80);", "return acme.ping({\n host: 'a.test',\n port: 80 });"].map(using),
  'in-variable': [
    "return acme.ping('a.test', 80);",
    "const target = { host: 'a.test', port: 80 };\nreturn acme.ping(target);",
  ].map(using),
  reordered: ["return acme.run('thread', 'run');", "return acme.run('run', { thread_id: 'thread' });"].map(using),
  callback: [
    'acme.load(id, (error, sent) => { if (error) throw error; console.log(sent.id); });',
    'console.log((await acme.load(id)).id);',
  ].map(using),
  awaited: ['return acme.whoami().id;', 'return (await acme.whoami()).id;'].map(using),
  wrapped: [
    'return (await acme.list()).map((each) => each.id);',
    'return (await acme.list()).items.map((each) => each.id);',
  ].map(using),
  'two-in-one': [
    "await acme.mail({ to: id, reply_to: 'a' });\nreturn acme.whoami().id;",
    "await acme.mail({ to: id, replyTo: 'a' });\nreturn (await acme.whoami()).id;",
  ].map(using),
  'moved-method': ['return acme.shelve(id);', 'return acme.shelves.shelve(id);'].map(using),
  'moved-import': ['acme', 'acme/signing'].map(signing),
};

const filesAt = (stage) =>
  Object.fromEntries(
    Object.entries(FILES).flatMap(([name, texts]) => ['js', 'ts'].map((end) => [`${name}.${end}`, texts[stage]])),
  );

async function bumped() {
  const registry = await npmRegistry();
  registry.publish('acme', '1.0.0', OLD);
  registry.publish('acme', '2.0.0', NEXT);
  const { dir, write } = gitRepository({ ...dependingOn({ acme: '1.0.0' }), ...filesAt(0) });
  write(dependingOn({ acme: '2.0.0' }));
  const env = { ...registry.env, HEADWATER_CACHE: temporaryFolder() };
  const run = (...args) => headwater(args, { cwd: dir, env });
  async function unsound() {
    const { json } = await run('check', '--base', 'main', '--json');
    const sites = json.findings.flatMap(({ sites }) => sites).filter(({ verdict }) => !/PASS|SKIP/.test(verdict));
    return {
      state: json.state,
      sites: sites.map(({ file, verdict, reason, rule }) => `${file} ${verdict} ${rule} ${reason}`),
    };
  }
  return { write, run, unsound };
}

test('a bump is clear once each of its breaks is mended by hand', async () => {
  const { write, unsound } = await bumped();
  const failed = (await unsound()).sites.filter((site) => site.includes(' FAIL ')).map((site) => site.split(' ')[0]);
  expect(new Set(failed)).toEqual(new Set(Object.keys(filesAt(0))));
  write(filesAt(1));
  expect(await unsound()).toEqual({ state: 'clear', sites: [] });
});

test('and once `repair --apply` has mended them', async () => {
  const { run, unsound } = await bumped();
  const spec = `${temporaryFolder({ 'spec.json': (await run('diff', 'npm:acme@1.0.0', 'npm:acme@2.0.0', '--json')).stdout })}/spec.json`;
  const { json } = await run('repair', '--spec', spec, '--allow-draft', '--apply', '--json');
  expect(json.remaining).toEqual([]);
  expect(await unsound()).toEqual({ state: 'clear', sites: [] });
});

test('a call that is only half mended still fails', async () => {
  const { write, unsound } = await bumped();
  write({ ...filesAt(1), 'gathered.js': using("return acme.ping({ host: 'a.test' });") });
  expect((await unsound()).sites).toEqual([expect.stringMatching(/^gathered.js FAIL .*`port` is required/)]);
});
