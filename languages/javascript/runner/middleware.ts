// The application's own functions that its router would run before a handler.
import { fromLibraries } from '../../../libraries/lookup.ts';
import type { AnyFunction } from '../../../libraries/runtime.ts';
import type { RunExchange } from './exchange.ts';
import { isOwnFunction } from './stand-in.ts';
import { isAnyObject, parameterNamesOf, trace } from './trace.ts';

const OPTIONS = fromLibraries(({ router }) => router?.middlewareOptions);

function functionsAmong(values: unknown[]): AnyFunction[] {
  const hooks = (value: unknown) =>
    isAnyObject(value) && typeof value !== 'function' ? OPTIONS.map((name) => value[name]) : [];
  return values.flatMap((value) => [value, ...hooks(value)].flat()).filter(isOwnFunction);
}

export function middlewareOf(handler: AnyFunction): AnyFunction[] {
  const { routes } = trace();
  const at = routes.findIndex(({ values }) => values.includes(handler));
  const route = routes[at]?.values ?? [];
  const isAbove = ([prefix]: unknown[]) =>
    typeof prefix !== 'string' || /^(on|pre)/.test(prefix) || String(route[0]).startsWith(prefix.replace(/\/?\*$/, ''));
  const shared = routes.slice(0, Math.max(at, 0)).filter(({ isShared, values }) => isShared && isAbove(values));
  const all = functionsAmong([...shared.flatMap(({ values }) => values), ...route.slice(0, route.indexOf(handler))]);
  // One with four parameters handles errors.
  return all.filter(({ length }) => length < 4);
}

/** Calls each in turn, and then `finish`, unless one of them answers. */
export function throughMiddleware(
  middleware: AnyFunction[],
  exchange: RunExchange,
  finish: () => unknown,
): Promise<unknown> {
  const from = async ([first, ...rest]: AnyFunction[]): Promise<unknown> => {
    if (!first) return finish();
    const isNextSecond = parameterNamesOf(first)[1] === 'next';
    let later: Promise<unknown> | undefined;
    let wake = () => {};
    const called = new Promise<void>((resolve) => {
      wake = resolve;
    });
    const next = (error?: unknown) => {
      later = error ? Promise.reject(error) : from(rest);
      wake();
      return later;
    };
    const result = await first(exchange.request, isNextSecond ? next : exchange.response, next);
    if (!later && (exchange.answer || result instanceof Response)) return result;
    if (!later && !isNextSecond && first.length < 3) return from(rest);
    await called;
    return later;
  };
  return from(middleware);
}
