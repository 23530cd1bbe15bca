// The provider's real SDK, seen through a thin layer that tells which method sent each request.

import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { isAbsolute } from 'node:path';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import { SDK_NOT_LOADED } from '../../protocol.ts';
import { concrete } from './stand-in.ts';
import { isAnyObject, trace } from './trace.ts';

const load = createRequire(import.meta.url);
const originals = new WeakMap<object, object>();

export interface RunningSdkCall {
  /** The names that lead to the method. */
  via: string[];
  given: unknown[];
}

export const sdkCall = new AsyncLocalStorage<RunningSdkCall>();

/** `file` is only a specifier where the SDK has no such module, which is a break like any other. */
export function loadSdk(file: string): unknown {
  try {
    return watched(load(file), []);
  } catch (error) {
    const [cause] = String(error).split('\n');
    if (isAbsolute(file)) trace().missing.add(`${SDK_NOT_LOADED} (${cause}).`);
    throw error;
  }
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
      const call = { via: path, given: given(values) };
      const result = sdkCall.run(call, () => Reflect.apply(target as AnyFunction, original(self), call.given));
      return watched(result, path);
    },
    construct(target, values, subclass) {
      return watched(Reflect.construct(target as AnyFunction, given(values), original(subclass)), path) as object;
    },
  });
  originals.set(proxy, value);
  return proxy;
}
