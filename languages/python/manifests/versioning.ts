import pep440 from '@renovatebot/pep440';
import type { Versioning } from '../../versions.ts';

export const pypiVersioning: Versioning = {
  isVersion: (text) => pep440.valid(text) !== null,
  isRange: (text) => text === '' || pep440.validRange(text),
  compare: (a, b) => pep440.compare(a, b),
  satisfies: (version, range) => range === '' || pep440.satisfies(version, range, { prereleases: true }),
  floor: (range) => /(?:[>~=]=|>)(\d+(?:\.\d+)*)/.exec(range)?.[1],
};
