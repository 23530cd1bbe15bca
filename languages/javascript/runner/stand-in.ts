// A stand-in is any package, client, row or list: every member exists, and every call is recorded.
import { effectPattern, fromLibraries } from '../../../libraries/lookup.ts';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { AWAITED, DAY, numberFrom, standInText, standInValue } from '../../world.ts';
import { pathOf, record, revive, standInPaths } from './record.ts';
import { type AnyObject, isAnyObject, trace } from './trace.ts';

/** Calls of these tell nothing about what an application does to the world. */
const LOGGING = effectPattern('log', /(^|[.@/])(log|logger)\b/i, 'npm');
const SHARING = ['use', ...fromLibraries(({ router }) => router?.middleware)];
const ROUTING = new RegExp(`\\.(?:(${SHARING.join('|')})|get|post|put|patch|delete|all)$`);

const LIST_METHODS = new Set<PropertyKey>(
  'map flatMap forEach filter find findIndex some every reduce at slice sort toSorted reverse join'.split(' '),
);

const CONVERSIONS: Record<string, (path: string) => unknown> = {
  toString: text,
  toJSON: text,
  trim: text,
  toLowerCase: text,
  toUpperCase: text,
  getTime: time,
  toMillis: time,
  toDate: (path) => new Date(time(path)),
  toISOString: (path) => new Date(time(path)).toISOString(),
};

function text(path: string): string {
  return remember(standInText(path, trace().run.world), path);
}

function time(path: string): number {
  return trace().run.now + DAY + numberFrom(path, 1000) * 1000;
}

function remember<Value>(value: Value, path: string): Value {
  trace().origins.set(value, { subject: 'standIn', key: path });
  return value;
}

/** What the world holds at a path: a plain value, or else a stand-in. */
export function worldValueAt(path: string): unknown {
  const value = standInValue(path, trace().run.world);
  return value === undefined ? standIn(path) : remember(revive(value), path);
}

/** An object whose absent members are stand-ins. */
export function openEnded<Known extends object>(known: Known, path: string): Known {
  return new Proxy(known, {
    get: (target, key, receiver) =>
      key in target || typeof key === 'symbol' || key === 'then' || key === 'toJSON'
        ? Reflect.get(target, key, receiver)
        : memberOf(path, key),
  });
}

function memberOf(path: string, key: string): unknown {
  // A read of a stand-in proves nothing about the provider's value.
  const { hits, key: computed } = trace();
  if (hits.at(-1)?.name === key) hits.pop();
  if (computed.isService && computed.name === key) {
    computed.isService = false;
    return standIn(`${path}.${key}`);
  }
  const client = /^outer\.\w+$/.test(path) && trace().clientNamed(key);
  if (client) return client;
  const isEnumMember = /^[A-Z][A-Z0-9_]+$/.test(key) && /\.[A-Z]\w*[a-z]\w*$/.test(path);
  return isEnumMember ? key : worldValueAt(`${path}.${key}`);
}

/** A table or key among the arguments tells `from('users')` from `from('orders')`. */
function labelOf(first: unknown): string {
  if (typeof first === 'string') return /^[a-z][a-z_.-]{0,48}$/i.test(first) ? first : '';
  const path = pathOf(first) ?? '';
  return /table\(([\w.-]+)\)$/i.exec(path)?.[1] ?? '';
}

function call(path: string, values: unknown[]): unknown {
  const kind = LOGGING.test(path) ? 'log' : 'call';
  const routing = ROUTING.exec(path);
  if (routing && trace().settingUp > 0) trace().routes.push({ isShared: routing[1] !== undefined, values });
  const last = trace().effects.at(-1);
  // In `from('users').insert(row)` the first call says nothing that the name of the second does not.
  if (
    last?.arguments.every((value) => typeof value === 'string') &&
    path.startsWith(`${last.name}(${last.arguments}).`)
  ) {
    trace().effects.pop();
  }
  trace().addEffect(() => ({ kind, name: path, arguments: values.map(record) }));
  const callback = values.findLast(isOwnFunction);
  if (callback && trace().settingUp === 0) trace().callbacks.set(callback, path);
  const resultPath = `${path}(${labelOf(values[0])})`;
  // An asynchronous look-up finds nothing only once it is awaited.
  const value = standInValue(resultPath, { ...trace().run.world, branch: 'found' });
  return value === undefined ? standIn(resultPath, values) : remember(revive(value), resultPath);
}

export function isOwnFunction(value: unknown): value is AnyFunction {
  return typeof value === 'function' && pathOf(value) === undefined;
}

export function runCallback(callback: AnyFunction, path: string): unknown {
  trace().callbacks.delete(callback);
  return callback(standIn(`${path}.callback`), standIn(`${path}.context`));
}

/** A transaction gives what its callback or its list of queries gives. */
function awaited(path: string, given: unknown[]): unknown {
  const callback = given.findLast(isOwnFunction);
  if (callback) return runCallback(callback, path);
  const [first] = given;
  if (Array.isArray(first) && /(transaction|batch)\(\)$/i.test(path)) return Promise.all(first);
  return worldValueAt(path + AWAITED);
}

function builtInMember(path: string, key: string | symbol, given: unknown[]): { value: unknown } | undefined {
  const items = () => [worldValueAt(`${path}[0]`)];
  if (key === Symbol.toPrimitive) {
    return { value: (hint: string) => (hint === 'string' ? text(path) : 1 + numberFrom(path, 99)) };
  }
  if (key === Symbol.iterator) return { value: () => items().values() };
  if (typeof key === 'symbol') return { value: undefined };
  if (key === 'then' || key === 'catch' || key === 'finally') {
    if (!path.endsWith(')')) return { value: undefined };
    const promise = () => new Promise((resolve) => resolve(awaited(path, given)));
    return { value: (...handlers: unknown[]) => Reflect.apply(Promise.prototype[key], promise(), handlers) };
  }
  if (/^\d+$/.test(key)) return { value: worldValueAt(`${path}[${key}]`) };
  if (key === 'length')
    return { value: remember(standInValue(`${path}.length`, trace().run.world) ?? 1, `${path}.length`) };
  if (Object.hasOwn(CONVERSIONS, key)) return { value: () => CONVERSIONS[key]?.(path) };
  if (!LIST_METHODS.has(key)) return undefined;
  const method = Reflect.get(Array.prototype, key);
  return {
    value(...values: unknown[]) {
      const [first, second] = values;
      // A library's `map(list, callback)`.
      if (Array.isArray(first) && isOwnFunction(second)) return Reflect.apply(method, first, values.slice(1));
      const isOfList = isOwnFunction(first) || /^(at|slice)$/.test(key);
      return isOfList ? Reflect.apply(method, items(), values) : call(`${path}.${key}`, values);
    },
  };
}

/** `given` holds the arguments of the call that gave it. */
export function standIn(path: string, given: unknown[] = []): AnyObject & AnyFunction {
  const assigned = new Map<PropertyKey, unknown>();
  // A bound function can be called and constructed, and has no fixed members that a proxy would have to report.
  const proxy = new Proxy(Object.bind(null), {
    get(_, key) {
      if (assigned.has(key)) return assigned.get(key);
      if (key === 'prototype') return standIn(path.concat('.instance'));
      const builtIn = builtInMember(path, key, given);
      return builtIn ? builtIn.value : memberOf(path, String(key));
    },
    set(_, key, value, receiver) {
      const own = { value, writable: true, enumerable: true, configurable: true };
      if (receiver !== proxy) return Reflect.defineProperty(receiver, key, own);
      assigned.set(key, value);
      trace().addEffect(() => ({ kind: 'call', name: `${path}.${String(key)} =`, arguments: [record(value)] }));
      return true;
    },
    has: (_, key) => typeof key === 'string' && key !== 'error',
    apply(_, self, values) {
      // What a wrapper such as `withTracing(handler)` gives behaves as the handler does.
      const wrapped = given.find(isOwnFunction);
      if (!wrapped) return call(path, values);
      trace().callbacks.delete(wrapped);
      return wrapped.apply(self, values);
    },
    construct(_, values, subclass) {
      if (subclass !== proxy) return Object.create(subclass.prototype);
      const instance = call(path, values);
      return isAnyObject(instance) ? instance : {};
    },
  }) as unknown as AnyObject & AnyFunction;
  standInPaths.set(proxy, path);
  return proxy;
}

/** The same value with text for each stand-in, for real code that checks its arguments. */
export function concrete(value: unknown, depth = 0): unknown {
  const path = pathOf(value);
  if (path !== undefined) return text(path);
  if (depth > 8 || !isAnyObject(value)) return value;
  if (Array.isArray(value)) return value.map((item) => concrete(item, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, concrete(item, depth + 1)]));
}
