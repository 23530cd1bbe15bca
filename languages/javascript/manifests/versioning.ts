import semver from 'semver';
import type { Versioning } from '../../versions.ts';

export const npmVersioning: Versioning = {
  isVersion: (text) => /^\d/.test(text) && semver.valid(text) !== null,
  isRange: (text) => semver.validRange(text) !== null,
  compare: semver.compare,
  satisfies: (version, range) => semver.satisfies(version, range, { includePrerelease: true }),
  floor: (range) => (/[1-9]/.test(range) && semver.validRange(range) ? semver.minVersion(range)?.version : undefined),
};
