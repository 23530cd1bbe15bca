import type { Library } from '../library.ts';

export const httpx: Library = {
  id: 'httpx',
  ecosystem: 'pypi',
  packages: /^httpx$/,
  http: { isEnvelope: true },
  effects: { http: /httpx/ },
  hasPythonShim: true,
};
