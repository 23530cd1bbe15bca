// What the npm and PyPI collectors share as types: their settings, their state and their tasks.
import { z } from 'zod';
import type { PackageArchive } from '../../../diff/sdk/package/surface.ts';
import type { Validators } from '../../../net/http.ts';
import type { ListingFormat } from '../../../net/package-index.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { Comparison } from '../../../specs/draft.ts';
import type { CollectContext } from '../../collector.ts';
import type { VersionOrder, VersionPair } from './history.ts';
import type { ReleaseMemory } from './plan.ts';
import type { Withdrawals } from './withdrawals.ts';

export const releaseOptions = z.strictObject({
  prereleases: z.boolean().optional().describe('Draft prereleases too.'),
  backfill: z
    .enum(['recent', 'installed'])
    .optional()
    .describe('`installed` drafts no past release but those that a repository needs. Default: `recent`.'),
  ignore: z.array(z.string()).optional().describe('Versions to treat as never published.'),
});
export type ReleaseOptions = z.infer<typeof releaseOptions>;

export interface WatchedRegistry extends VersionOrder {
  id: 'npm' | 'pypi';
  withdrawnWord: Withdrawals['word'];
}

export interface PendingStep extends VersionPair {
  failures?: number;
}

export interface ReleaseState extends Omit<ReleaseMemory, 'planned'> {
  /** Of the listing, and of the settings that it was planned with. While both hold, there is nothing to do. */
  validators: Validators;
  settingsHash: string;
  /** Of what the listing says, for mirrors that send no validators. */
  releasesHash: string;
  /** The version of a package that has only one, and so nothing to compare. Absent until a capture has looked. */
  soleRelease?: string | null;
  drafted: VersionPair[];
  pending: PendingStep[];
  /** Versions that were ever seen withdrawn, and those of them that a spec has told of. */
  withdrawn: string[];
  announced: string[];
  /** The archives that steps cite, by version. Each is downloaded once, and outlives its place in the listing. */
  archives: Record<string, Citation>;
}

export type ReleaseTasks = {
  readListing: ListingFormat['read'];
  compare(old: PackageArchive, next: PackageArchive): Comparison | Promise<Comparison>;
  /** The dependencies that hold some of a release's types, each with its range. */
  companionsOf(archive: PackageArchive): Promise<[name: string, range: string][]>;
};

export type ReleaseContext = CollectContext<ReleaseOptions, ReleaseState, ReleaseTasks>;
