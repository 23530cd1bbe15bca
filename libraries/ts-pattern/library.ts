import type { Library } from '../library.ts';
import type { AnyFunction, Members, Runtime } from '../runtime.ts';

function matches(pattern: unknown, value: unknown): boolean {
  if (typeof pattern === 'function') return Boolean(pattern(value));
  if (typeof pattern !== 'object' || pattern === null) return pattern === value;
  if (Object(value) !== value) return false;
  return Object.entries(pattern).every(([key, part]) => matches(part, (value as Members)[key]));
}

/** For literals and objects of them. Other patterns are stand-ins, which match anything. */
function match(runtime: Runtime, value: unknown, found?: { result: unknown }): object {
  const branch = (...values: unknown[]) => {
    const handler = values.pop() as AnyFunction;
    runtime.compared(value, values);
    const isTaken = !found && values.some((pattern) => matches(pattern, value));
    return match(runtime, value, isTaken ? { result: handler(value) } : found);
  };
  const otherwise = (fallback?: AnyFunction) => (found ? found.result : fallback?.(value));
  return {
    with: branch,
    when: branch,
    returnType: () => match(runtime, value),
    otherwise,
    exhaustive: otherwise,
    run: otherwise,
  };
}

export const tsPattern: Library = {
  id: 'ts-pattern',
  ecosystem: 'npm',
  packages: /^ts-pattern$/,
  shim: (runtime) => ({ match: (value: unknown) => match(runtime, value) }),
};
