// The provider's real SDK, seen through a thin layer that tells which method sent each request.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { concrete } from './stand-in.ts';
import { isAnyObject } from './trace.ts';

const load = createRequire(import.meta.url);
const originals = new WeakMap<object, object>();

/** The names that lead to the SDK method that is running. */
export const sdkCall = new AsyncLocalStorage<string[]>();

export function loadSdk(file: string): unknown {
  return watched(load(file), []);
}

export function isSdk(value: object): boolean {
  return originals.has(value);
}

function original<Value>(value: Value): Value {
  return (isAnyObject(value) && (originals.get(value) as Value)) || value;
}

/** Clients, resources and methods are watched. Data, promises and errors are left as they are. */
function isPartOfClient(value: unknown): value is object {
  if (typeof value === 'function') return true;
  if (!isAnyObject(value) || Array.isArray(value) || value instanceof Error || 'then' in value) return false;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) {
    return Object.values(Object.getOwnPropertyDescriptors(value)).some(
      ({ get, value: member }) => get || typeof member === 'function',
    );
  }
  return !/\[native code\]/.test(String(prototype.constructor)) || prototype.constructor === Object;
}

function watched(value: unknown, path: string[]): unknown {
  if (!isPartOfClient(value)) return value;
  const given = (values: unknown[]) => values.map((item) => concrete(original(item)));
  const proxy: object = new Proxy(value, {
    get(target, key) {
      const member = Reflect.get(target, key);
      const fixed = Object.getOwnPropertyDescriptor(target, key);
      const mustBeExact = fixed && !fixed.configurable && fixed.writable === false;
      return typeof key === 'symbol' || key === 'prototype' || mustBeExact ? member : watched(member, [...path, key]);
    },
    set: (target, key, member) => Reflect.set(target, key, concrete(member)),
    apply(target, self, values) {
      const result = sdkCall.run(path, () => Reflect.apply(target as AnyFunction, original(self), given(values)));
      return watched(result, path);
    },
    construct(target, values, subclass) {
      return watched(Reflect.construct(target as AnyFunction, given(values), original(subclass)), path) as object;
    },
  });
  originals.set(proxy, value);
  return proxy;
}
