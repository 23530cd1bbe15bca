// What a checkout has bumped since a git revision.

import type { FileSource } from '../../checkout/files.ts';
import { git, records } from '../../checkout/git.ts';
import { askGit } from '../../checkout/identity.ts';
import { gitRevision } from '../../checkout/revision.ts';
import { bumpsBetween } from '../../inventory/bumps.ts';
import type { Bump } from '../../inventory/inventory.ts';
import { readInventory } from '../../inventory/read.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Catalog } from '../../providers/catalog.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';

/** Where the checkout left `base`, so that what `base` has bumped since does not read as a downgrade. */
function forkPoint(dir: string, base: string): string {
  const commit = askGit(dir, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{commit}`);
  if (commit) return askGit(dir, 'merge-base', commit, 'HEAD') ?? commit;
  const problem =
    askGit(dir, 'rev-parse', '--git-dir') === undefined
      ? `${dir} is not in a git repository, so it has no earlier revision to compare with.`
      : `Git does not know the revision "${base}". In a shallow clone, fetch it first.`;
  throw new HeadwaterError('input', problem);
}

/** The files at `commit`. Those that have not changed since are not read a second time. */
function filesAt({ root, source }: LocalRepository, commit: string): FileSource {
  const earlier = gitRevision(root, commit);
  const listed = git(root, ['diff-index', '--name-only', '--relative', '-z', commit]);
  if ('failure' in listed) return earlier;
  const changed = new Set(records(listed.output));
  const paths = new Set(earlier.paths);
  const read = (file: string) => (changed.has(file) || !paths.has(file) ? undefined : source.read(file));
  return { paths: earlier.paths, read: (file) => read(file) ?? earlier.read(file) };
}

/** `unread` are the manifests and lockfiles that changed and cannot be read. */
export async function bumpsSince(
  repository: LocalRepository,
  base: string,
  catalog: Catalog,
): Promise<{ bumps: Bump[]; unread: string[] }> {
  const { root, source, inventory } = repository;
  const earlier = filesAt(repository, forkPoint(root, base));
  const before = await readInventory(earlier, catalog);
  const hasChanged = (file: string) => earlier.read(file) !== source.read(file);
  const unread = [...new Set([...before.unread, ...inventory.unread])].filter(hasChanged);
  return { bumps: bumpsBetween(before, inventory), unread };
}
