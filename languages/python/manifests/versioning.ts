import { createRequire } from 'node:module';
import type { Versioning } from '../../versions.ts';

const requireModule = createRequire(import.meta.url);
/** Loaded at the first Python version, which many repositories never have. */
const pep440 = (): typeof import('@renovatebot/pep440') => requireModule('@renovatebot/pep440');

export const pypiVersioning: Versioning = {
  isVersion: (text) => pep440().valid(text) !== null,
  isRange: (text) => text === '' || pep440().validRange(text),
  compare: (a, b) => pep440().compare(a, b),
  satisfies: (version, range) => range === '' || pep440().satisfies(version, range, { prereleases: true }),
  floor: (range) => /(?:[>~=]=|>)(\d+(?:\.\d+)*)/.exec(range)?.[1],
};
