import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { findInterpreter } from '../../../languages/python/run/interpreter.ts';
import { pythonRunners } from '../../../languages/python/run/launch.ts';
import { openSandbox } from '../../../sandbox/sandbox.ts';
import { temporaryFolder } from '../../support/folders.ts';

/** Undefined where the machine has none, and the tests that need one skip. */
export const python = await findInterpreter(import.meta.dirname, []).catch(() => undefined);

/** Python as it is written inside a template literal, without the indentation of the test around it. */
export function dedent(text) {
  const margin = /^\n( *)/.exec(text)?.[1] ?? '';
  return text.replace(/^\n/, '').replace(new RegExp(`^${margin}`, 'gm'), '');
}

const provider = {
  packages: [{ ecosystem: 'pypi', name: 'acme' }],
  webhooks: { parsers: { pypi: ['Webhook.parse'] }, signature: { secret: { prefix: 'hook_' } } },
};

/** A probe for each line that ends in `# probe: NAME`. */
function probesIn(files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((code, index) => {
      const name = /# probe: (\S+)/.exec(code)?.[1];
      return name ? [{ file, line: index + 1, column: code.lastIndexOf(name, code.indexOf('#')) + 1, name }] : [];
    }),
  );
}

/** Starts the runner on an application, and gives a function that plays the orchestrator's part for one run. */
export async function application(sources, { side = 'old', standIns = {}, ...options } = {}) {
  const files = Object.fromEntries(Object.entries(sources).map(([file, text]) => [file, dedent(text)]));
  const root = temporaryFolder(files);
  const sandbox = await openSandbox({ language: 'python', consent: true });
  const inventory = { packages: [{ ecosystem: 'pypi', name: 'acme', workspace: '.' }] };
  const runners = await pythonRunners({
    env: { HEADWATER_PYTHON: python.executable },
    root,
    spec: { changes: [] },
    provider,
    inventory,
    files: [],
    sandbox,
    ...options,
  });
  const session = sandbox.start(runners[side]);
  onTestFinished(async () => {
    session.kill();
    await session.ended;
  });
  const lines = createInterface({ input: session.stdout })[Symbol.asyncIterator]();
  const send = (message) => session.stdin.write(`${JSON.stringify(message)}\n`);
  send({ root, sdks: {}, probes: probesIn(files), standIns });

  async function run(entry, { body = undefined, answer = {}, status = 200, branch = 'found', ...more } = {}) {
    const [file, name] = entry.split('#');
    const world = { branch, choices: more.choices ?? {}, env: more.env ?? {}, secret: 'hook_secret' };
    const headers = { 'content-type': 'application/json', 'acme-signature': 'signed' };
    const request = { method: 'POST', url: 'https://app.test/hook', headers, body: JSON.stringify(body) ?? '' };
    send({
      entry: { file, name, line: more.line },
      request,
      arguments: more.arguments ?? [],
      world,
      now: 1_750_000_000_000,
    });
    const requests = [];
    const replies = {
      env: ({ name }) => ({ value: world.env[name] ?? (/SECRET/.test(name) ? world.secret : name.toLowerCase()) }),
      standIn: ({ path }) => (Object.hasOwn(world.choices, path) ? { value: world.choices[path] } : {}),
      http({ request, via }) {
        requests.push({ ...request, via });
        return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(answer) };
      },
    };
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`The runner ended: ${(await session.ended).stderr}`);
      const message = JSON.parse(value);
      if (message.result) return { ...message.result, requests };
      send(replies[message.ask](message));
    }
  }
  return Object.assign(run, { runners, root });
}

/** The arguments of the first effect whose name ends so. */
export function argumentsOf({ effects }, ending) {
  return effects.find(({ name }) => name.endsWith(ending))?.arguments;
}
