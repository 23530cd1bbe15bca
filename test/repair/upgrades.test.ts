// Repairs that the type checker verifies. Each table is one application with a file for each row, so it compiles once.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createUpstreams } from '../../net/upstreams.ts';
import { repairSpec } from '../../repair/repair.ts';
import { renderBrief } from '../../report/repair-brief.ts';
import { temporaryFolder } from '../support/folders.ts';
import { npmRegistry } from '../support/registry.ts';
import { application, catalog } from './provider.ts';

const OLD = `
export interface Note { id: string; title: string; pinned: boolean }
export interface Bill { id: string; total: number; payment: { id: string; card: string } }
export interface Attachment { type: 'file'; mimeType: string }
export interface Mail { to: string; reply_to?: string; timeout?: number; projectSlug?: string; parts?: Attachment[] }
export interface Space { name: string; locales: string[] }
export declare class Acme {
  constructor(options?: { apiVersion?: '2024-01-01' });
  beta: { chat: { parse(text: string): string } };
  send(mail: Mail): void;
  /** @deprecated Use {@link Acme.archive}. */ shelve(id: string): void;
  updateUser(id: string): void;
  note(id: string): Promise<Note>;
  notes(): Promise<Note[]>;
  bill(): Bill;
  post(channel: string, text: string, options?: { urgent?: boolean }): void;
  listen(kind: 'NEW_NOTE' | 'NEW_BILL', mode?: 'READ_ONLY' | 'FULL'): void;
  whoami(): { id: string };
  index(name: string): void;
  getSpace(id: string): Space;
  load(id: string, callback: (error: Error | null, note: Note) => void): void;
  members: Map<string, Note>;
  rooms: Record<string, Note>;
  size(): number;
  region: string;
  /** Waits until the job has ended. */ waitForUpdate(id: string): void;
  createNoteDraft(): Promise<{ data: Note; status: number; headers: object }>;
  draft(): Promise<{ data: Note; status: number; headers: object }>;
  run(threadId: string, runId: string): void;
  search(query: { request: { text: string; limit: number } }): void;
  connect(options: { host: string; user: string; port: number }): void;
  pay(payment: { amount: number }): void;
}
export declare function stamp(): string;
export declare const mark: typeof stamp;
export declare function open(options: { id: string;
  /** @deprecated It has no effect. */ fast?: boolean }): void;
export declare function store(): { get(key: string, done: (error: Error | null) => void): void };
export declare class Hub { constructor(key: string); a(): void; b(): void; c(): void }
export interface Plugin { name: string }
export declare class Replay implements Plugin { name: string }
export declare class Settings { constructor(options: { key: string }); key: string }
export declare class Mailer { constructor(settings: Settings) }
export declare function mention(): (event: { text: string }) => void;
export declare function session(): { user: string };
export declare function version(): string;
export declare function Pager(): { next(): void };
export declare function count(): number;
export declare class Feed { static Promise: typeof Feed; start(): void }
export declare function upload(): { promise(): Promise<string> };
export declare function login(options: { url: string; token: string }): Promise<{
  posts: { pin(id: string, options?: { top: boolean }): void }; mediaFiles: { add(): void } }>;
export declare const jobs: {
  waitForJob(jobId: string, options: { pauseMs?: number; limitMs?: number }): void;
  queue: { waitForJob(jobId: string, options: object): void } };
export declare function Store(session: object): new (options: { url: string }) => object;
export declare class Card { addField(name: string, value: string): this }
export declare function dial(target: any): void;
export declare class MessageTile { a: 1; b: 2; c: 3; setA(): this; setB(): this; setC(): this; setD(): this }
export declare class Form { addRow(label: string, id: string): this; addRows(...rows: object[]): this }
export declare function loose(): { purge(): void; [key: string]: any };
`;

const NEW = `
export interface Note { id: string; title: string; pinned: boolean }
export interface Bill { id: string; total: number }
export interface Attachment { type: 'file'; mediaType: string }
export interface Mail { to: string; replyTo?: string; timeoutMs?: number; projectId?: string; parts?: Attachment[] }
export declare enum Kind { NewNote, NewBill }
export declare class Acme {
  constructor(options?: { apiVersion?: '2025-06-01' });
  beta: { threads: string };
  chat: { parse(text: string): string };
  send(mail: Mail): void;
  archive(id: string): void;
  users: { update(id: string): void };
  note(id: string): Promise<{ data: Note; status: number }>;
  notes(): Promise<{ notes: Note[]; cursor: string }>;
  bill(): Bill;
  post(message: { channel: string; text: string; urgent?: boolean }): void;
  listen(kind: Kind, mode?: 'ReadOnly' | 'Full'): void;
  whoami(): Promise<{ id: string }>;
  space: { get(id: string): { quota: number; region: string } };
  load(id: string): Promise<Note>;
  members: { cache: Map<string, Note>; fetch(id: string): Promise<Note> };
  rooms: Map<string, Note>;
  size: number;
  region(): string;
  /** Waits until the job has ended. */ waitForTask(id: string): void;
  draft(): Promise<Note>;
  drafts: { notes: { create(): Promise<Note> } };
  run(runId: string, params: { thread_id: string }): void;
  search(query: { text: string; limit: number }): void;
  connect(options: { user: string; socket: { host: string; port: number } }): void;
  pay(payment: { amount: bigint }): void;
}
export declare function stamp(): string;
export declare function open(options: { id: string }): void;
export declare function store(): { get(key: string): Promise<string>; connect(): Promise<void> };
export declare function getKit(key: string): { rest: { a(): void; b(): void; c(): void } };
export declare function replayPlugin(): { name: string };
export declare class Mailer { constructor(options: { key: string }) }
export declare function mention(event: { text: string }): void;
export declare function version(): string;
export declare class Pager { next(): void }
export declare class Feed { start(): void }
export declare function upload(): Promise<string>;
export declare function createRestClient(options: { url: string; token: string }): {
  posts: { select(id: string): { pin(options?: { top: boolean }): void } }; media: { add(): void } };
export declare const jobs: { queue: { waitForJob(jobId: string, options: {
  /** In milliseconds. */ pause?: number;
  /** In seconds. */ limit?: number }): void } };
export declare class Store { constructor(options: { url: string }) }
type Field = { name: string; value: string };
export declare class Card { addFields(...fields: Field[] | [Field[]]): this }
export declare function dial(options: { url?: string; name?: string }): void;
export declare class Tile { a: 1; b: 2; c: 3 }
export declare class TileBuilder { setA(): this; setB(): this; setC(): this; setD(): this }
export declare class Form { addRows(...rows: { label: string; id: string }[]): this }
export declare function loose(): { id: string; [key: string]: any };
`;

const SERVER = 'export declare function session(): { user: string };\nexport declare function count(): string;';

const RELEASES = {
  '1.0.0': {
    'index.d.ts': OLD,
    'index.js': '',
    'version.d.ts': 'export default function (): string;',
    'version.js': '',
    'lib/server.d.ts': SERVER,
    'lib/server.js': '',
    'promises.d.ts': "export * from './index';",
    'promises.js': '',
  },
  '2.0.0': { 'index.d.ts': NEW, 'index.js': '', 'server.d.ts': SERVER, 'server.js': '' },
};

async function repaired(files, releases = RELEASES) {
  const registry = await npmRegistry();
  for (const [version, release] of Object.entries(releases)) registry.publish('acme', version, release);
  const cacheFolder = temporaryFolder({});
  const upstreams = createUpstreams({ env: registry.env, cacheFolder });
  onTestFinished(() => upstreams.close());
  const spec = {
    ...{ id: 'acme-2', provider: 'acme', status: 'verified', from: '1.0.0', to: '2.0.0', changes: [] },
    source: { kind: 'npm', name: 'acme' },
    provenance: { artifacts: [] },
    appliesTo: { packages: [{ ecosystem: 'npm', name: 'acme', from: '1.0.0', to: '2.0.0' }] },
  };
  const dir = application(files);
  const report = await repairSpec(dir, spec, { catalog, upstreams, cacheFolder, apply: true, allowUnisolated: true });
  const texts = Object.fromEntries(
    Object.keys(files).map((file) => [file, readFileSync(path.join(dir, file), 'utf8')]),
  );
  return { report, texts, manifest: readFileSync(path.join(dir, 'package.json'), 'utf8') };
}

const using = (body, names = 'Acme') =>
  `import { ${names} } from 'acme';\nconst acme = new Acme();\nexport async function run(id = 'n') {\n  ${body}\n}\n`;

const MECHANICAL = {
  'option.ts': [using("acme.send({ to: id, reply_to: 'a' });"), using("acme.send({ to: id, replyTo: 'a' });")],
  'nested-option.js': [
    using("acme.send({ to: id, parts: [{ type: 'file', mimeType: id }] });"),
    using("acme.send({ to: id, parts: [{ type: 'file', mediaType: id }] });"),
  ],
  'deprecated.ts': [using('acme.shelve(id);'), using('acme.archive(id);')],
  'resource.js': [using('acme.updateUser(id);'), using('acme.users.update(id);')],
  'left-beta.ts': [using('acme.beta.chat.parse(id);'), using('acme.chat.parse(id);')],
  'wrapped.ts': [using('return (await acme.note(id)).title;'), using('return (await acme.note(id)).data.title;')],
  'wrapped-pattern.ts': [
    using('const { title, pinned } = await acme.note(id);'),
    using('const { title, pinned } = (await acme.note(id)).data;'),
  ],
  'wrapped-list.js': [
    using('for (const note of await acme.notes()) id += note.title;'),
    using('for (const note of (await acme.notes()).notes) id += note.title;'),
  ],
  'gathered.ts': [
    using("acme.post('news', id, { urgent: true });"),
    using("acme.post({ channel: 'news', text: id, urgent: true });"),
  ],
  'constants.ts': [
    using("acme.listen('NEW_NOTE', 'READ_ONLY');"),
    using("acme.listen(Kind.NewNote, 'ReadOnly');", 'Kind, Acme'),
  ],
  'await.ts': [using('return acme.whoami().id;'), using('return (await acme.whoami()).id;')],
  'version.ts': [using("new Acme({ apiVersion: '2024-01-01' });"), using("new Acme({ apiVersion: '2025-06-01' });")],
  'moved.js': [
    "const { session } = require('acme');\nsession();\n",
    "const { session } = require('acme/server');\nsession();\n",
  ],
  'class.js': [using('return Pager();', 'Acme, Pager'), using('return new Pager();', 'Acme, Pager')],
  'default.js': ["import version from 'acme/version';\nversion();\n", "import { version } from 'acme';\nversion();\n"],
  'split.ts': [
    "import { session, version } from 'acme'\nversion(), session()\n",
    "import { version } from 'acme'\nimport { session } from 'acme/server'\nversion(), session()\n",
  ],
  'callback.js': [
    using(`acme.load(id, (err, note) => {
    if (err) return console.error(err);
    // Shown once.
    console.log(note.title);
  });`),
    using(`acme.load(id).then(
    (note) => {
      // Shown once.
      console.log(note.title);
    },
    (err) => {
      return console.error(err);
    },
  );`),
  ],
  'callback-in-promise.js': [
    using('return new Promise((ok, no) => acme.load(id, (error, note) => { if (error) no(error); else ok(note); }));'),
    using('return acme.load(id);'),
  ],
  'promisified.js': [
    `import { promisify } from 'node:util';\n${using('return promisify(acme.load).bind(acme)(id);')}`,
    using('return acme.load.bind(acme)(id);'),
  ],
  'map.js': [
    using('for (const key in acme.rooms) id += acme.rooms[key].title + Object.keys(acme.rooms).length;'),
    using('for (const key of acme.rooms.keys()) id += acme.rooms.get(key).title + acme.rooms.size;'),
  ],
  'value.ts': [using('return acme.size() + acme.region.trim();'), using('return acme.size + acme.region().trim();')],
  'factory.js': [using('return [mention()];', 'Acme, mention'), using('return [mention];', 'Acme, mention')],
  'documented.js': [using('acme.waitForUpdate(id);'), using('acme.waitForTask(id);')],
  'envelope.js': [
    using('const { data: note } = await acme.draft();\n  return note.id + (await acme.draft()).data.title;'),
    using('const note = await acme.draft();\n  return note.id + (await acme.draft()).title;'),
  ],
  'resources-and-envelope.js': [
    using('const made = await acme.createNoteDraft();\n  return made.data;'),
    using('const made = await acme.drafts.notes.create();\n  return made;'),
  ],
  'rearranged.ts': [using("acme.run('thread', id);"), using("acme.run(id, { thread_id: 'thread' });")],
  'hoisted.js': [
    using('acme.search({ request: { text: id, limit: 1 } });'),
    using('acme.search({ text: id, limit: 1 });'),
  ],
  'nested.js': [
    using('acme.connect({ host: id, user: id, port: 1 });'),
    using('acme.connect({ socket: { host: id, port: 1 }, user: id });'),
  ],
  'bigint.js': [using('acme.pay({ amount: 100 });'), using('acme.pay({ amount: BigInt(100) });')],
  'plugin.js': [
    "import * as acme from 'acme';\nnew acme.Replay();\n",
    "import * as acme from 'acme';\nacme.replayPlugin();\n",
  ],
  'options-class.js': [
    using('return new Mailer(new Settings({ key: id }));', 'Acme, Settings, Mailer'),
    using('return new Mailer({ key: id });', 'Acme, Mailer'),
  ],
  'alias.ts': [using('return mark();', 'Acme, mark'), using('return stamp();', 'Acme, stamp')],
  'idle.js': [using('open({ fast: true, id });', 'Acme, open'), using('open({ id });', 'Acme, open')],
  'connect.js': [
    "import { store } from 'acme';\nconst db = store();\nexport function get(done) { db.get('a', done); }\n",
    "import { store } from 'acme';\nconst db = store();\ndb.connect();\nexport function get(done) { db.get('a').then((result) => done(null, result), done); }\n",
  ],
  'respelled-module.js': [
    "import { session } from 'acme/lib/server.js';\nsession();\n",
    "import { session } from 'acme/server';\nsession();\n",
  ],
  'manager.js': [using('return acme.members.get(id).title;'), using('return acme.members.cache.get(id).title;')],
  'made.js': [using('new Hub(id).a();', 'Acme, Hub'), using('getKit(id).rest.a();', 'Acme, getKit')],
  'made-type.ts': [
    "import * as acme from 'acme';\nexport let hub: acme.Hub;\n",
    "import * as acme from 'acme';\nexport let hub: ReturnType<typeof acme.getKit>;\n",
  ],
  'promise-variants.js': [
    "import * as acme from 'acme/promises';\nnew acme.Feed.Promise().start();\nawait acme.upload().promise();\n",
    "import * as acme from 'acme';\nnew acme.Feed().start();\nawait acme.upload();\n",
  ],
  'maker-and-selector.js': [
    using(
      'const api = await login({ url: id, token: id });\n  api.posts.pin(id, { top: true });\n  api.mediaFiles.add();',
      'Acme, login',
    ),
    using(
      'const api = await createRestClient({ url: id, token: id });\n  api.posts.select(id).pin({ top: true });\n  api.media.add();',
      'Acme, createRestClient',
    ),
  ],
  'delegate-and-unit.js': [
    using('jobs.waitForJob(id, { pauseMs: 5 });', 'Acme, jobs'),
    using('jobs.queue.waitForJob(id, { pause: 5 });', 'Acme, jobs'),
  ],
  'made-class.js': [
    "const session = require('./session');\nconst Made = require('acme').Store(session);\nnew Made({ url: 'u' });\n",
    "const session = require('./session');\nconst Made = require('acme').Store;\nnew Made({ url: 'u' });\n",
  ],
  'one-of-many.js': [
    using("new Card().addField('a', id);", 'Acme, Card'),
    using("new Card().addFields({ name: 'a', value: id });", 'Acme, Card'),
  ],
  'named-argument.js': [
    using("const cacheUrl = 'u';\n  dial(cacheUrl);", 'Acme, dial'),
    using("const cacheUrl = 'u';\n  dial({ url: cacheUrl });", 'Acme, dial'),
  ],
  'builder.js': [
    "const acme = require('acme');\nnew acme.MessageTile().setA();\n",
    "const acme = require('acme');\nnew acme.TileBuilder().setA();\n",
  ],
  'chain.js': [
    using("new Form()\n    .addRow('a', id)\n    .addRow(\n      'b',\n      'c',\n    );", 'Acme, Form'),
    using(
      "new Form()\n    .addRows({ label: 'a', id })\n    .addRows({\n      label: 'b',\n      id: 'c',\n    });",
      'Acme, Form',
    ),
  ],
  'new-import.js': [
    "const acme = require('acme')\nnew acme.Acme().listen('NEW_NOTE')\n",
    "const acme = require('acme')\nconst { Kind } = require('acme')\nnew acme.Acme().listen(Kind.NewNote)\n",
  ],
  'rounds.ts': [
    using("const send = () => acme.whoami().id;\n  acme.send({ to: send().trim(), reply_to: 'a' });"),
    using(
      "const send = async () => (await acme.whoami()).id;\n  acme.send({ to: (await send()).trim(), replyTo: 'a' });",
    ),
  ],
};

const side = (table, index) => Object.fromEntries(Object.entries(table).map(([file, texts]) => [file, texts[index]]));

test('what is mechanical gets the plain new form, in one patch with the bump', async () => {
  const { report, texts, manifest } = await repaired(side(MECHANICAL, 0));
  expect(report.attempts.filter(({ outcome }) => outcome === 'rejected')).toEqual([]);
  expect(texts).toEqual(side(MECHANICAL, 1));
  expect(manifest).toContain('"^2.0.0"');
  expect(report).toMatchObject({
    verdictAfter: 'PASS',
    repairs: [{ title: 'Update the code for acme 2.0.0', mergeOnlyWithUpgrade: true }],
    remaining: [],
  });
  expect(report.repairs[0].assumptions).toContainEqual(
    expect.stringContaining('`mediaType` means what `mimeType` did'),
  );
});

test('a break that only the old release shows is still there after another line of its file is patched', async () => {
  const { report } = await repaired({ 'both.js': using('acme.shelve(id);\n  loose().purge();', 'Acme, loose') });
  expect(report).toMatchObject({
    verdictAfter: 'FAIL',
    repairs: [{ sites: [{ line: 4 }] }],
    remaining: [{ line: 5, verdict: 'FAIL' }],
  });
});

test('a module that became an object of exports is imported by name, and its class is constructed', async () => {
  const { report, texts } = await repaired(
    {
      'called.js': "const acme = require('acme');\nacme().ping();\n",
      'called.ts': "const acme = require('acme');\nexport const client = new acme();\n",
      'passed.mjs': "import acme from 'acme/parts';\nexport const all = { acme, parts: acme.size };\n",
    },
    {
      '1.0.0': {
        'index.d.ts': 'declare class Acme { ping(): void }\nexport = Acme;',
        'index.js': 'module.exports = function () {};',
        'parts.d.ts': 'export const size: number;',
        'parts.js': 'exports.size = 1;',
      },
      '2.0.0': {
        'index.d.ts': 'export declare class Acme { ping(): void }',
        'index.js': 'exports.__esModule = true;',
        'parts.d.ts': 'export const size: number;',
        'parts.js': 'const size = 1;\nexport { size };',
      },
    },
  );
  expect(texts).toEqual({
    'called.js': "const { Acme } = require('acme');\nnew Acme().ping();\n",
    'called.ts': "const { Acme } = require('acme');\nexport const client = new Acme();\n",
    'passed.mjs': "import * as acme from 'acme/parts';\nexport const all = { acme, parts: acme.size };\n",
  });
  expect(report.verdictAfter).toBe('PASS');
});

const LEFT_ALONE = {
  'other-unit.ts': using('acme.send({ to: id, timeout: 5 });'),
  'unit-in-comment.js': using('jobs.waitForJob(id, { limitMs: 5 });', 'Acme, jobs'),
  'made-with-settings.js': using('const Made = Store({ ttl: 5 });\n  new Made({ url: id });', 'Acme, Store'),
  'other-thing.ts': using('acme.send({ to: id, projectSlug: id });'),
  'other-result.js': using('return JSON.stringify(acme.getSpace(id));'),
  'other-id.ts': using('return acme.bill().payment.id;'),
  'would-not-wait.ts': using('return [id].filter((each) => acme.whoami().id === each);'),
  'runs-after-failure.js': using('acme.load(id, (err) => { if (err) console.error(err); console.log(id); });'),
  'uses-envelope.js': using('const made = await acme.createNoteDraft();\n  return [made.data, made];'),
  'never-connects.js': using('store().get(id, (err) => { if (err) throw err; });', 'Acme, store'),
  'gone.ts': using('acme.index(id); // ``` @someone <b>'),
  'new-error.ts': "import { count } from 'acme';\n\nexport const twice: number = count() * 2;\n",
};

test('a change that would only satisfy the compiler, or that brings a new error, is left for a person', async () => {
  const { report, texts } = await repaired(LEFT_ALONE);
  expect([texts, report.repairs]).toEqual([LEFT_ALONE, []]);
  expect(report.remaining.find(({ file }) => file === 'new-error.ts').reason).toContain(
    'With it, new-error.ts:3 fails the type check',
  );

  const brief = renderBrief([report], {
    repair: 'headwater repair',
    apply: 'headwater repair --apply',
    check: 'headwater check',
  });
  expect(brief).toContain('- [ ] `gone.ts:4`: ```` acme.index(id); // ``` @someone <b> ````');
  expect(brief).toContain('In the old release, at `index.d.ts:19`:\n\n```text\nindex(name: string): void;\n```');
  expect(brief).toMatch(/In the new release.*class Acme.*## Done when.*```sh\nheadwater check\n```$/s);
});
