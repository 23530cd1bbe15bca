import { standIn } from '../stand-in.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { LIBRARIES } from './libraries.ts';

/** A package that is not run: its hand-written parts, if it has any, and a stand-in for the rest. */
export function packageStandIn(specifier: string): unknown {
  const rest = standIn(specifier);
  const written = [...FRAMEWORKS, ...LIBRARIES].find(([pattern]) => pattern.test(specifier))?.[1]();
  if (!written) return rest;
  return new Proxy(written, { get: (known, key) => Reflect.get(key in known ? known : rest, key) });
}
