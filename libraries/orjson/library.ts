import type { Library } from '../library.ts';

export const orjson: Library = {
  id: 'orjson',
  ecosystem: 'pypi',
  packages: /^orjson$/,
  functions: [[/^orjson\.loads$/, 'parsesJson']],
  hasPythonShim: true,
};
