import path from 'node:path';
import envPaths from 'env-paths';

const defaults = envPaths('headwater', { suffix: '' });

/** The service's database, artifacts and local credentials. */
export function dataFolder(env = process.env): string {
  return path.resolve(env.HEADWATER_DATA || defaults.data);
}

/** Downloads and derived files, all of which can be made again. */
export function cacheFolder(env = process.env): string {
  if (env.HEADWATER_CACHE) return path.resolve(env.HEADWATER_CACHE);
  return env.HEADWATER_DATA ? path.resolve(env.HEADWATER_DATA, 'cache') : defaults.cache;
}
