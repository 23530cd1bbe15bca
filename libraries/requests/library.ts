import type { Library } from '../library.ts';

/** Also urllib3, on which it is built. */
export const requests: Library = {
  id: 'requests',
  ecosystem: 'pypi',
  packages: /^(requests|urllib3)$/,
  http: { isEnvelope: true },
  effects: { http: /requests\./ },
  hasPythonShim: true,
};
