// Runs the code in libraries/, and hands it the parts of the runner that it may use.
import { fromLibraries, libraryImportedAs } from '../../../libraries/lookup.ts';
import type { Runtime } from '../../../libraries/runtime.ts';
import { among } from './conditions.ts';
import { applicationEnv } from './environment.ts';
import { parsedBody, requestHeadersOf } from './exchange.ts';
import { EarlyResponse } from './outcome.ts';
import { pathOf } from './record.ts';
import { concrete, standIn, worldValueAt } from './stand-in.ts';
import { trace } from './trace.ts';

export const RUNTIME: Runtime = {
  sent: () => trace().run.request,
  headers: () => requestHeadersOf(trace().run.request),
  parsedBody: () => parsedBody(trace().run.request),
  env: applicationEnv,
  standIn,
  pathOf,
  valueAt: worldValueAt,
  concrete,
  earlyResponse: (status, location) => new EarlyResponse(status, location === undefined ? undefined : String(location)),
  defer: (callback, label) => trace().callbacks.set(callback, label),
  compared: (value, options) => among(value, 'value', () => options),
};

/** The names that libraries offer without an import. */
export const LIBRARY_GLOBALS: object = Object.assign({}, ...fromLibraries(({ globals }) => globals?.(RUNTIME)));

/** A package that is not run: the working parts that its library has, if any, and a stand-in for the rest. */
export function packageStandIn(specifier: string): unknown {
  const rest = standIn(specifier);
  const working = libraryImportedAs('npm', specifier)?.shim?.(RUNTIME, specifier);
  if (!working) return rest;
  return new Proxy(working, { get: (known, key) => Reflect.get(key in known ? known : rest, key) });
}
