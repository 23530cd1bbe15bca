import pep440 from '@renovatebot/pep440';
import { z } from 'zod';
import { normalizePypiName, PYPI_NAME } from '../../../text/pypi-name.ts';
import type { Collector } from '../../collector.ts';
import { collectReleases } from '../releases/collect.ts';
import {
  type ReleaseOptions,
  type ReleaseState,
  type ReleaseTasks,
  releaseOptions,
  type WatchedRegistry,
} from '../releases/state.ts';

export const pypi: WatchedRegistry = {
  id: 'pypi',
  withdrawnWord: 'yanked',
  clean: (text) => pep440.clean(text.trim()),
  compare: pep440.compare,
  numbers: (version) => [pep440.major(version), pep440.minor(version)],
  isPrerelease: (version) => pep440.explain(version)?.is_prerelease ?? false,
};

export default {
  location: z
    .string()
    .trim()
    .regex(PYPI_NAME, 'must be a PyPI project name with no version, such as stripe')
    .transform(normalizePypiName),
  options: releaseOptions,
  since: z.string().refine(pypi.clean, 'must be a version, such as 17.7.0'),
  collect: (context) => collectReleases(context, pypi),
} satisfies Collector<ReleaseOptions, ReleaseState, ReleaseTasks>;
