// One run: load the entry's file, find the function, call it, and let all that it started finish.

import type { AnyFunction } from '../../../libraries/runtime.ts';
import type { Argument, Outcome, Run, RunResult, Setup } from '../../protocol.ts';
import { RunExchange } from './exchange.ts';
import { methodOf } from './hooks.ts';
import { RUNTIME } from './libraries.ts';
import { recordKept, rememberKept } from './memory.ts';
import { middlewareOf, throughMiddleware } from './middleware.ts';
import { ModuleLoader } from './modules.ts';
import { outcomeOfError, outcomeOfValue } from './outcome.ts';
import { GLOBAL, swallow } from './record.ts';
import { runCallback, standIn, worldValueAt } from './stand-in.ts';
import { resetTime, settle } from './time.ts';
import { type AnyObject, beginTrace, isAnyObject, parameterNamesOf, trace } from './trace.ts';

const MOST_CALLBACK_ROUNDS = 5;

function exported(namespace: AnyObject, name: string): AnyFunction | undefined {
  const [first = name, method] = name.split('.');
  const value = namespace[first] ?? (namespace.default as AnyObject | undefined)?.[first];
  if (method) return isAnyObject(value) ? methodOf(value, method) : undefined;
  return typeof value === 'function' ? (value as AnyFunction) : undefined;
}

async function settleQuietly(start = async () => {}): Promise<void> {
  const current = trace();
  current.settingUp += 1;
  start().catch(() => {});
  await settle(() => true);
  current.settingUp -= 1;
}

/** A handler inside a plug-in or a factory exists only once the functions around it have run. */
async function registered(): Promise<AnyFunction | undefined> {
  const { entries } = trace();
  for (let depth = Math.min(...entries.keys()); entries.has(depth) && !entries.has(0); depth -= 1) {
    await settleQuietly(async () => {
      const outer = entries.get(depth)?.();
      const names = parameterNamesOf(outer);
      await outer?.(
        ...['first', 'second', 'third'].map(
          (name, at) => trace().clientNamed(names[at] ?? '') ?? standIn(`outer.${name}`),
        ),
      );
    });
  }
  return entries.get(0)?.();
}

/** `stripe` and `stripeClient` both ask for an instance of the SDK's class of that name. */
function clientNamed(name: string, sdks: string[], modules: ModuleLoader): unknown {
  const { entry, world } = trace().run;
  const wanted = name.toLowerCase().replace(/^_|_?(client|sdk|api)$/g, '');
  const sdk = sdks.find((specifier) => specifier.split(/\W/).includes(wanted));
  if (!wanted || !sdk) return undefined;
  const namespace = modules.import(sdk, entry.file);
  const Client = namespace[Object.keys(namespace).find((key) => key.toLowerCase() === wanted) ?? 'default'];
  return typeof Client === 'function' ? Reflect.construct(Client, [world.secret]) : undefined;
}

function valueOfArgument(argument: Argument, exchange: RunExchange, modules: ModuleLoader): unknown {
  if (argument.kind === 'standIn' && argument.client) {
    const Client = modules.import(argument.client.module, trace().run.entry.file)[argument.client.name];
    if (typeof Client === 'function') return Reflect.construct(Client, [trace().run.world.secret]);
  }
  if (argument.kind === 'value') return structuredClone(argument.value);
  if (argument.kind === 'record') {
    return Object.fromEntries(
      argument.members.map((member) => [member.name, valueOfArgument(member, exchange, modules)]),
    );
  }
  if (argument.kind === 'request') {
    return (argument.part ?? []).reduce<unknown>((part, key) => (part as AnyObject)[key], exchange.request);
  }
  return argument.kind === 'standIn' ? worldValueAt(argument.path) : exchange.response;
}

/** Loads the entry's file, and gives what remains to be called. */
async function prepare(modules: ModuleLoader, exchange: RunExchange): Promise<AnyFunction | undefined> {
  const current = trace();
  const { entry, arguments: given } = current.run;
  const asScript = entry.name === undefined && entry.offset === undefined;
  const namespace = modules.loadEntry(entry.file, asScript);
  await (asScript ? settle(() => true) : settleQuietly());
  if (current.loadFailure) throw current.loadFailure.error;
  if (asScript) return () => undefined;
  const handler = entry.offset === undefined ? exported(namespace, entry.name ?? '') : await registered();
  const values = given.map((argument) => valueOfArgument(argument, exchange, modules));
  if (!handler) return undefined;
  if (given.at(-1)?.kind !== 'response') return () => handler(...values);
  const handle = () => handler(...values, exchange.next);
  current.middleware = middlewareOf(handler);
  return current.run.world.middleware ? () => throughMiddleware(current.middleware, exchange, handle) : handle;
}

/** Work that was handed to a stand-in, such as a job to run after the response. */
async function runCallbacks(): Promise<void> {
  const { callbacks } = trace();
  for (let round = 0; callbacks.size > 0 && round < MOST_CALLBACK_ROUNDS; round += 1) {
    for (const [callback, path] of [...callbacks]) {
      callbacks.delete(callback);
      if (!/\.(on|once|catch)$/.test(path)) (async () => runCallback(callback, path))().catch(swallow);
    }
    await settle(() => true);
  }
}

async function outcomeOf(modules: ModuleLoader, exchange: RunExchange): Promise<Outcome> {
  const start = await prepare(modules, exchange);
  if (!start) return { kind: 'incomplete', reason: 'the function was not found once its file had loaded' };
  rememberKept();
  trace().isCalled = true;
  let outcome: Outcome | undefined;
  (async () => outcomeOfValue(await start()))()
    .catch(outcomeOfError)
    .then((ended) => {
      outcome = ended;
    });
  await settle(() => (outcome ?? exchange.answer) !== undefined);
  await runCallbacks();
  recordKept();
  if (exchange.answer && outcome?.kind === 'threw') trace().swallowed.push(outcome.error);
  const status = exchange.statusOnReturn;
  if (status && outcome?.kind === 'returned') outcome = { kind: 'responded', status, body: outcome.value };
  return exchange.answer ?? outcome ?? { kind: 'incomplete', reason: 'it never finished' };
}

export async function execute({ root, sdks }: Setup, run: Run): Promise<RunResult> {
  const globals = new Set(Reflect.ownKeys(globalThis));
  const current = beginTrace(run);
  resetTime();
  for (const name of Object.keys(run.world.choices).filter((key) => key.startsWith(GLOBAL))) {
    Object.assign(globalThis, { [name.slice(GLOBAL.length)]: standIn(name.slice(GLOBAL.length)) });
  }
  const modules = new ModuleLoader(root);
  current.clientNamed = (name) => clientNamed(name, Object.keys(sdks), modules);
  const outcome = await outcomeOf(modules, new RunExchange(run.request, RUNTIME)).catch(outcomeOfError);
  // Applications keep clients in globals. Node keeps its own there too, under symbols.
  for (const key of Object.keys(globalThis)) if (!globals.has(key)) Reflect.deleteProperty(globalThis, key);
  return {
    outcome,
    effects: current.effects,
    reached: [...new Set(current.hits.flatMap(({ probes }) => probes))],
    absent: [...new Set(current.absent)],
    swallowed: current.swallowed,
    loaded: [...modules.files.keys()],
    hasMiddleware: current.middleware.length > 0,
    hints: [...current.hints.values()],
    missing: [...current.missing],
  };
}
