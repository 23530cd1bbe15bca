import semver from 'semver';
import { z } from 'zod';
import { NPM_NAME } from '../../../net/npm/registry.ts';
import type { Collector } from '../../collector.ts';
import { collectReleases } from '../releases/collect.ts';
import {
  type ReleaseOptions,
  type ReleaseState,
  type ReleaseTasks,
  releaseOptions,
  type WatchedRegistry,
} from '../releases/state.ts';

export const npm: WatchedRegistry = {
  id: 'npm',
  withdrawnWord: 'deprecated',
  // People also write 17 or 17.7 for the first release of that line.
  clean: (text) =>
    semver.clean(text) ?? (/^v?\d+(\.\d+)?$/.test(text.trim()) ? semver.valid(semver.coerce(text)) : null),
  compare: semver.compare,
  numbers: (version) => [semver.major(version), semver.minor(version)],
  isPrerelease: (version) => semver.prerelease(version) !== null,
};

export default {
  location: z
    .string()
    .trim()
    .regex(NPM_NAME, 'must be an npm package name with no version, such as stripe or @slack/web-api'),
  options: releaseOptions,
  since: z.string().refine(npm.clean, 'must be a version, such as 17.7.0'),
  collect: (context) => collectReleases(context, npm),
} satisfies Collector<ReleaseOptions, ReleaseState, ReleaseTasks>;
