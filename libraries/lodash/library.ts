import type { Library } from '../library.ts';
import type { AnyFunction, Members, Runtime } from '../runtime.ts';

const PACKAGES = '(?:lodash(?:-es)?|underscore|es-toolkit|radash|remeda)';

/** A function, as a member of a package or as a module of its own. */
const named = (names: string) => new RegExp(`^${PACKAGES}(?:[./]\\w+)?[./](?:${names})(?:\\.js)?$`);

function get(runtime: Runtime, root: unknown, path: string | string[], fallback?: unknown): unknown {
  if (runtime.pathOf(root) !== undefined) return runtime.standIn(`${runtime.pathOf(root)}.${path}`);
  const keys = Array.isArray(path) ? path : path.split(/[.[\]]+/).filter(Boolean);
  const found = keys.reduce((value, key) => (value as Members | undefined)?.[key], root);
  return found === undefined ? fallback : found;
}

/** Also the packages that copy its functions. */
export const lodash: Library = {
  id: 'lodash',
  ecosystem: 'npm',
  packages: /^lodash(-es)?$/,
  functions: [
    [named('get'), 'readsPath'],
    [named('pick'), 'picks'],
    [named('omit\\w*|clone(Deep)?'), 'same'],
    [named('sortBy|orderBy|filter|reject|uniq\\w*|compact|take\\w*|drop\\w*'), 'filters'],
    [named('find|findLast|first|head|last|m(ax|in)By|sample'), 'finds'],
    [named('map'), 'maps'],
    [named('keyBy'), 'indexes'],
    [named('groupBy'), 'groups'],
    [named('each|forEach|some|every|(sum|mean|count)By'), 'visits'],
  ],
  shim: (runtime) => ({
    get: get.bind(null, runtime),
    isNil: (value: unknown) => value === null || value === undefined,
    memoize: (action: AnyFunction) => action,
  }),
};
