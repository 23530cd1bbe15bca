// What instrumented code calls, as `__headwater.NAME(…)`.

import type { AnyFunction } from '../../../libraries/runtime.ts';
import type { Mark } from '../run/marks.ts';
import { among, compareAtRunTime, part, test, typeAtRunTime } from './conditions.ts';
import { keep } from './memory.ts';
import { pathOf, swallow } from './record.ts';
import { standIn } from './stand-in.ts';
import { type AnyObject, trace } from './trace.ts';

const MOST_HITS = 10_000;

/** The types of a class's constructor parameters, by name. One with a default value has none. */
type Dependencies = Record<string, (() => unknown) | undefined>;
type Class = (new (...values: unknown[]) => AnyObject) & { __dependencies?: Dependencies };

/** Makes an instance as a dependency injector would. */
export function instantiate(type: Class, parents: unknown[] = []): AnyObject {
  const values = Object.entries(type.__dependencies ?? {}).map(([name, typeOfParameter]) => {
    if (!typeOfParameter) return undefined;
    try {
      const needed = typeOfParameter() as Class;
      const isOwnClass = pathOf(needed) === undefined && /^class\b/.test(String(needed));
      if (isOwnClass && !parents.includes(needed)) return instantiate(needed, [...parents, type]);
      // An SDK's client, which would be made by a factory.
      if (typeof needed === 'function' && pathOf(needed) === undefined && !parents.includes(needed)) {
        return new needed(trace().run.world.secret);
      }
    } catch {
      // An interface has no value, and a constructor may want more than a stand-in can give.
    }
    return trace().clientNamed(name) ?? standIn(name);
  });
  const instance = trace().setUp(() => keep(new type(...values), 'this'));
  if (Object.hasOwn(type.prototype, 'onModuleInit')) trace().setUp(() => (instance.onModuleInit as AnyFunction)());
  return instance;
}

export function methodOf(holder: AnyObject, name: string): AnyFunction | undefined {
  if (typeof holder === 'function' && name === 'constructor')
    return (...values) => void keep(Reflect.construct(holder, values), 'this');
  const owner = typeof holder === 'function' && !(name in holder) ? instantiate(holder as unknown as Class) : holder;
  const method = owner[name];
  return typeof method === 'function' ? method.bind(owner) : undefined;
}

/** `key` names the entry point that a function leads to, and `depth` how many functions lie between. */
function offer(key: string, depth: number, find: () => AnyFunction | undefined): void {
  const { run, entries } = trace();
  if (key === `${run.entry.file}:${run.entry.offset}` && !entries.has(depth)) entries.set(depth, find);
}

export const HOOKS = {
  among,
  compare: compareAtRunTime,
  keep,
  part,
  test,
  typeOf: typeAtRunTime,
  caught: swallow,
  catching(handler: unknown): unknown {
    if (typeof handler !== 'function') return handler;
    return (error: unknown) => {
      swallow(error);
      return handler(error);
    };
  },
  /** Gives `name` back, to stand as the key of the member that is read. `holder` gives what it is read from. */
  hit(probes: number[], name?: string, holder?: () => unknown): string | undefined {
    const { hits, absent } = trace();
    trace().key = { name: name ?? '', isService: false };
    const held = holder?.();
    if (pathOf(held) !== undefined || hits.length >= MOST_HITS) return name;
    if (name && holder && !(name in Object(held))) absent.push(...probes);
    // Without a holder to look at, a stand-in that is read by this name takes the hit back.
    else hits.push({ probes, name: holder ? undefined : name });
    return name;
  },
  /** For a key that is computed, and may be any member's. */
  hitAmong(marks: Mark[], key: string, holder?: () => unknown): string {
    const probes = marks.filter(({ member }) => member === key).map(({ index }) => index);
    if (probes.length > 0) HOOKS.hit(probes, key, holder);
    return key;
  },
  service(name: string): string {
    trace().key = { name, isService: true };
    return name;
  },
  entry(key: string, depth: number, candidate: AnyFunction): AnyFunction {
    offer(key, depth, () => candidate);
    return candidate;
  },
  method(key: string, depth: number, name: string, holder: AnyObject): AnyObject {
    offer(key, depth, () => methodOf(holder, name));
    return holder;
  },
  /** A module with a top-level `await` ends later than its import. */
  loading(finished: Promise<unknown>): void {
    finished.catch((error) => {
      trace().loadFailure ??= { error };
    });
  },
};
