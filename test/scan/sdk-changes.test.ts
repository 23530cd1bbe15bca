// From two releases to the lines of plain JavaScript that their difference touches.
import { describe, expect, it } from 'vitest';
import { compared } from '../diff/sdk/packages.ts';
import { expectMarkedSites, specOf } from './support.ts';

/** The lines of `code` that end with a kind of site are exactly the sites. Gives each change that is more than `info`. */
async function upgrade(old, next, code, file = 'app.js') {
  const { changes, ...more } = await compared(old, next);
  await expectMarkedSites({ [file]: code }, specOf(changes, more));
  return changes.filter(({ severity }) => severity !== 'info');
}

const client = (members, more = '') => `export declare class Acme { constructor(key: string); ${members} }\n${more}`;
const using = (lines) => `import { Acme } from 'acme';\nconst acme = new Acme('key');\n${lines.join('\n')}`;

describe('what a call gives', () => {
  const session = (type) => `export declare function session(): ${type};`;
  const code = (plain, chained) => `import { session } from 'acme';
export const a = () => session().user; ${plain}
export const b = async () => (await session()).user;
export const c = () => session().then(String); ${chained}`;

  it('finds a call that became async where it is not awaited', async () => {
    const changes = await upgrade(session('{ user: 1 }'), session('Promise<{ user: 1 }>'), code('// call', ''));
    expect(changes.map(({ summary }) => summary)).toEqual([
      '`session` in `acme` now gives a promise, which must be awaited.',
    ]);
  });

  it('finds a call that is no longer async where a promise is needed', async () => {
    await upgrade(session('Promise<{ user: 1 }>'), session('{ user: 1 }'), code('', '// call'));
  });

  it('sees no change where the type allows both', async () => {
    expect(await upgrade(session('string'), session('string | Promise<string>'), code('', ''))).toEqual([]);
  });

  it('finds a changed result where it is used', async () => {
    const code = using(['await acme.add();', 'export const done = await acme.add(); // call']);
    await upgrade(client('add(): Promise<boolean>'), client('add(): Promise<void>'), code);
  });

  it('follows what a removed call handed out', async () => {
    const index = 'export interface Index { save(note: string): Promise<void>; clear(): Promise<void> }';
    const code = using(["const index = acme.index('notes'); // call", "index.save('a'); // call"]);
    await upgrade(client('index(name: string): Index', index), client('save(note: string): Promise<void>'), code);
  });
});

describe('what a call takes', () => {
  it('finds calls that rely on a changed default', async () => {
    const sdk = (value) => `export interface PutOptions { access?: string;
      /** @defaultValue ${value} */
      suffix?: boolean }
      export declare function put<P extends string>(path: P, options?: P extends '/' ? never : PutOptions): Promise<void>;`;
    const code = `import { put } from 'acme';
export const a = (path) => put(path, { access: 'public' }); // parameter
export const b = (path) => put(path); // parameter
export const c = (path) => put(path, { suffix: true });
export const d = (path, options) => put(path, options);`;
    expect(await upgrade(sdk(true), sdk(false), code)).toMatchObject([
      { before: 'true', after: 'false', layer: 'sdk' },
    ]);
  });

  it.each([
    ['Defaults to `"a"`.', "Default: 'a'"],
    ['Defaults to 60 seconds.', 'Defaults to 1 minute.'],
    ['@default 5', 'The number of tries.'],
  ])('sees no new default from "%s" to "%s"', async (...comments) => {
    const [old, next] = comments.map((comment) => client(`get(options: {\n/** ${comment} */\nn?: string }): void`));
    expect(await upgrade(old, next, using(['acme.get({});']))).toEqual([]);
  });

  it('finds an argument whose parameter is gone', async () => {
    const sdk = (more) => `export declare function wrap(config: string, quiet?: boolean${more}): void;`;
    const code = "import { wrap } from 'acme';\nwrap('a', true);\nwrap('a', true, 3); // parameter";
    await upgrade(sdk(', tries?: number'), sdk(''), code);
  });

  it('finds an argument that now goes to another parameter', async () => {
    const code = using(["acme.get('a');", "acme.get('a', true); // parameter"]);
    await upgrade(
      client('get(id: string, full?: boolean): void'),
      client('get(id: string, shop?: string, full?: boolean): void'),
      code,
    );
  });

  it.each([
    [
      'overloads',
      (names) =>
        client(
          names.map((name) => `on(event: '${name}', run: () => void): this;`).join('\n') +
            'on(event: string, run: () => void): this',
        ),
    ],
    [
      'a map',
      (names) =>
        client(
          'on<K extends keyof Events>(event: K, run: () => void): this',
          `interface Events { ${names.map((name) => `${name}: []`)} }`,
        ),
    ],
    [
      'a union',
      (names) => client('on(event: Name, run: () => void): this', `export type Name = '${names.join("' | '")}'`),
    ],
  ])('finds a listener for an event that is no longer among %s', async (_, sdk) => {
    const code = using(["acme.on('open', () => {});", "acme.on('message', () => {}); // value"]);
    await upgrade(sdk(['open', 'message', 'close']), sdk(['open', 'messageCreate', 'close']), code);
  });

  it('finds a removed prop of a component', async () => {
    const sdk = (more) =>
      `import React from 'react';\nexport declare const Button: React.FC<{ label: string; ${more} }>;`;
    const code = `import { Button } from 'acme';
export const a = <Button label="a" />;
export const b = <Button label="a" afterUrl="/" />; // parameter`;
    await upgrade(sdk('afterUrl?: string'), sdk(''), code, 'app.jsx');
  });

  it('takes the options of a function for what is sent, and the argument of their callback for what is received', async () => {
    const sdk = (option, field) => `interface Limits { ${option}?: number; seed?: number }
      interface Step { text: string; ${field}: string }
      type OnStep = (step: Step) => void;
      export declare function generate(options: Limits & { prompt: string; onStep?: OnStep }): Promise<string>;
      export type { Step };`;
    const code = "import { generate } from 'acme';\ngenerate({ prompt: 'a',\n  maxTokens: 1, // parameter\n});";
    const changes = await upgrade(sdk('maxTokens', 'reason'), sdk('budget', 'cause'), code);
    expect(changes.map(({ rule, target }) => `${rule} ${target.name}`).sort()).toEqual([
      'request-property-removed maxTokens',
      'response-property-removed reason',
    ]);
  });

  it('accepts what one arm of a new union still takes', async () => {
    const next = client(
      'add(params: One | Many): Promise<void>',
      'interface One { ids: string }\ninterface Many { ids: string[] }',
    );
    const old = client(
      'add(params: AddParams): Promise<void>',
      'interface AddParams { ids: string | string[] }\nexport {}',
    );
    expect(await upgrade(old, next, using(["acme.add({ ids: ['a'] });"]))).toEqual([]);
  });

  it('accepts what another overload still takes', async () => {
    const types = (more) =>
      `interface FindParams { id: string; ${more} }\ninterface OldParams { id: string; name?: string; page?: number }`;
    const old = client('find(params: FindParams): Promise<void>', types('name?: string'));
    const next = client('find(params: FindParams): Promise<void>; find(params: OldParams): Promise<void>', types(''));
    expect(await upgrade(old, next, using(["acme.find({ id: 'a', name: 'b' });"]))).toEqual([]);
  });
});

describe('what is exported', () => {
  const functions = (...names) => names.map((name) => `export declare function ${name}(): void;`).join('\n');

  it('names each export that a rewritten entry point lost', async () => {
    const changes = await upgrade(functions('a', 'b', 'c'), functions('x'), "import { b } from 'acme'; // import");
    expect(changes.map(({ target }) => target.name)).toEqual(['a', 'b', 'c']);
  });

  it('does not take a static member for the instance member of its name', async () => {
    const video = 'declare class Video { get(): Promise<void> }';
    const old = client('static Video: typeof Video; Video: Video', video);
    await upgrade(old, client('static Video: typeof Video; video: Video', video), using(['acme.Video.get(); // call']));
  });

  it('looks for a lost constructor and a lost module, so that neither is left unchecked', async () => {
    const exports = { '.': './index.js', './*': './*.js' };
    const old = { 'index.d.ts': client('get(): void'), 'edge.d.ts': functions('a') };
    const next = 'export declare class Acme { private constructor(); get(): void }';
    const { changes, ...more } = await compared(old, next, { exports });
    const files = {
      'app.js': "import { Acme } from 'acme';\nexport const isClient = (value) => value instanceof Acme;",
    };
    expect(changes.map(({ rule }) => rule).sort()).toEqual(['constructor-removed', 'module-removed']);
    expect((await expectMarkedSites(files, specOf(changes, more))).unchecked).toEqual([]);
  });

  it('keeps the constructor of a class that results now give as an interface', async () => {
    const old = 'export declare class Scope { tag(): void }\nexport declare function current(): Scope;';
    const next = `interface Tagged { tag(): void }\n${old.replace('(): Scope', '(): Tagged')}\nexport {}`;
    expect(await upgrade(old, next, "import { Scope } from 'acme';\nnew Scope();")).toEqual([]);
  });

  it('does not take a member of `beta` for the same member of the client', async () => {
    const sdk = (more) =>
      client(
        'chat: Chat; beta: Beta',
        `declare class Chat { send(): Promise<void> }\ndeclare class Beta { files: Chat; ${more} }`,
      );
    await upgrade(sdk('chat: Chat'), sdk(''), using(['acme.chat.send();', 'acme.beta.chat.send(); // call']));
  });

  it('reads the names of a release with no types from its code', async () => {
    const script = (more) => ({
      'index.js': "module.exports = { Acme: require('./client') };",
      'client.js': `function Acme() {}\nAcme.prototype.get = function () {};\n${more}\nmodule.exports = Acme;`,
    });
    const code = using(['acme.get();', 'acme.deleteUser(); // call']);
    const old = script('Acme.prototype.deleteUser = function () {};');
    await upgrade(old, client('get(id: string): Promise<void>'), code);
    await upgrade(old, script(''), code);
    // The name may now be defined in a way that is not read.
    await upgrade(
      old,
      script("for (const name of ['deleteUser']) Acme.prototype[name] = () => {};"),
      using(['acme.deleteUser();']),
    );
  });
});

describe("what is the SDK's own", () => {
  const sdk = (sent, received) =>
    client(
      'send(params: SendParams): Promise<Sent>',
      `interface SendParams { to: string; ${sent} }\ninterface Sent { ${received} }`,
    );

  it.each([
    ['an envelope', sdk('', 'id: string'), sdk('', 'data: { id: string } | null; error: string | null')],
    ['a spelling', sdk('reply_to?: string', 'id: string'), sdk('replyTo?: string', 'id: string')],
  ])('does not take %s for a change on the wire', async (_, old, next) => {
    expect((await upgrade(old, next, '')).map(({ layer }) => layer)).toEqual(['sdk']);
  });
});
