// The process as the application sees it: every setting has a value, and output is recorded.
import childProcess from 'node:child_process';
import crypto from 'node:crypto';
import { Writable } from 'node:stream';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { envValue } from '../../world.ts';
import { record, standInPaths } from './record.ts';
import { concrete, openEnded } from './stand-in.ts';
import { type AnyObject, trace } from './trace.ts';

/**
 * An SDK also reads variables that would change its behaviour, such as a proxy or a base URL. It gets only these, and
 * those that the run's world sets, as it does when an error asks for one by name.
 */
const CREDENTIAL = /_(KEY|TOKEN|SECRET|SID|PASSWORD|USERNAME|(TOKEN|CLIENT|KEY|ACCOUNT|APP)_ID)$/;

function settings(isVisible: (name: string) => boolean): AnyObject {
  const read = (assigned: AnyObject, name: string | symbol) => {
    if (typeof name === 'symbol' || name in assigned) return assigned[name];
    if (name === 'then' || name === 'toJSON' || !isVisible(name)) return undefined;
    const value = envValue(name, trace().run.world) ?? undefined;
    trace().origins.set(value, { subject: 'env', key: name });
    return value;
  };
  return new Proxy({}, { get: read, has: (assigned, name) => read(assigned, name) !== undefined });
}

export function applicationEnv(): AnyObject {
  return settings(() => true);
}

export class ProcessExit extends Error {
  override name = 'ProcessExit';
}

export function applicationProcess(): AnyObject {
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const replaced = {
    env: applicationEnv(),
    argv: [process.execPath, trace().run.entry.file],
    stdout: silent,
    stderr: silent,
    stdin: openEnded({}, 'process.stdin'),
    on: () => own,
    once: () => own,
    exit(code = 0) {
      throw new ProcessExit(`exit code ${code}`);
    },
  };
  const own: AnyObject = new Proxy<AnyObject>(replaced, {
    get: (known, key) => Reflect.get(key in known ? known : process, key),
  });
  standInPaths.set(own, 'process');
  return own;
}

export function replaceEnvironment(): void {
  process.env = settings(
    (name) => CREDENTIAL.test(name) || Object.hasOwn(trace().run.world.env, name),
  ) as NodeJS.ProcessEnv;
  const { createHmac } = crypto;
  crypto.createHmac = (algorithm, given, options) => {
    const key = concrete(given) as typeof given;
    const isOther = typeof key === 'string' && key !== trace().run.world.secret;
    if (isOther) trace().addHint({ subject: 'secret', key: '', wanted: key });
    return createHmac(algorithm, key, options);
  };
  // SDKs ask the system for its name, to put in a header. A real process would outlast the run that started it.
  const refuse = (...values: unknown[]) =>
    queueMicrotask(() => (values.at(-1) as AnyFunction)(new Error('not available')));
  Object.assign(childProcess, { exec: refuse, execFile: refuse });
  process.emitWarning = () => {};
  const log = (name: string) => {
    return (...values: unknown[]) =>
      trace().addEffect(() => ({ kind: 'log', name: `console.${name}`, arguments: values.map(record) }));
  };
  const methods = Object.keys(console).filter((name) => /^[a-z]/.test(name));
  Object.assign(console, Object.fromEntries(methods.map((name) => [name, log(name)])));
}
