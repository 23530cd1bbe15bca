import type { Library } from '../library.ts';

/** Also the other task queues and command groups whose decorators add members to a function. */
export const celery: Library = {
  id: 'celery',
  ecosystem: 'pypi',
  packages: /^celery$/,
  effects: { queue: /\.apply_async$/ },
  hasPythonShim: true,
};
