import type { Library } from '../library.ts';

/** Also the time zones of dateutil. */
export const pytz: Library = {
  id: 'pytz',
  ecosystem: 'pypi',
  packages: /^(pytz|dateutil)$/,
  hasPythonShim: true,
};
