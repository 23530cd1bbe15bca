import type { Library } from '../library.ts';

export const aiohttp: Library = {
  id: 'aiohttp',
  ecosystem: 'pypi',
  packages: /^aiohttp$/,
  http: { isEnvelope: true, baseArgumentOf: 'ClientSession' },
  effects: { http: /aiohttp/ },
  hasPythonShim: true,
};
