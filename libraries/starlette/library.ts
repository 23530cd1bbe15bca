import type { Library } from '../library.ts';

/** Also AnyIO, on which it runs. */
export const starlette: Library = {
  id: 'starlette',
  ecosystem: 'pypi',
  packages: /^(starlette|anyio)$/,
  functions: [[/^(starlette\.concurrency\.run_in_threadpool|anyio\.to_thread\.run_sync)$/, 'runs']],
  hasPythonShim: true,
};
