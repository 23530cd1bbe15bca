import type { Library } from '../library.ts';

export const fastApi: Library = {
  id: 'fastapi',
  ecosystem: 'pypi',
  packages: /^fastapi$/,
  router: { mention: /\bfastapi/i, registers: ['api_route', 'add_api_route'] },
  functions: [
    [/^fastapi\.concurrency\.run_in_threadpool$/, 'runs'],
    [/^fastapi\.encoders\.jsonable_encoder$/, 'same'],
  ],
  hasPythonShim: true,
};
