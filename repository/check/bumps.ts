// What a checkout has bumped since a git revision.

import { lstatSync } from 'node:fs';
import path from 'node:path';
import { type FileSource, isText } from '../../checkout/files.ts';
import { git, records } from '../../checkout/git.ts';
import { askGit } from '../../checkout/identity.ts';
import { gitRevision } from '../../checkout/revision.ts';
import { bumpsBetween } from '../../inventory/bumps.ts';
import { readInventory } from '../../inventory/read.ts';
import { withSentVersions } from '../../inventory/sent-versions.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Catalog } from '../../providers/catalog.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { type DependencyChange, isDependencyFile } from './unseen-bumps.ts';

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
  // Aliases of imports are resolved as they are today.
  const earlier = { ...gitRevision(root, commit), root };
  const listed = git(root, ['diff-index', '--name-only', '--relative', '-z', commit]);
  if ('failure' in listed) return earlier;
  const changed = new Set(records(listed.output));
  const paths = new Set(earlier.paths);
  // A link is unchanged although the file that it leads to has changed.
  const isSame = (file: string) =>
    paths.has(file) && !changed.has(file) && lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile();
  return { ...earlier, read: (file) => (isSame(file) ? source.read(file) : undefined) ?? earlier.read(file) };
}

/** Compares the bytes where there is no text to compare. */
function hasChanged(file: string, { root, source }: LocalRepository, earlier: FileSource, commit: string): boolean {
  const [before, after] = [earlier.read(file), source.read(file)];
  if (before !== after || isText(after)) return before !== after;
  const isFile = lstatSync(path.join(root, file), { throwIfNoEntry: false })?.isFile();
  if (!isFile) return askGit(root, 'diff-index', '--name-only', commit, '--', file) !== '';
  return askGit(root, 'hash-object', '--no-filters', '--', file) !== askGit(root, 'rev-parse', `${commit}:./${file}`);
}

export async function dependencyChangeSince(
  repository: LocalRepository,
  base: string,
  { catalog, upstreams }: { catalog: Catalog; upstreams: Upstreams },
): Promise<DependencyChange> {
  const commit = forkPoint(repository.root, base);
  const source = filesAt(repository, commit);
  const before = { source, inventory: await withSentVersions(await readInventory(source, catalog), upstreams) };
  const unusable = [...before.inventory.unusable, ...repository.inventory.unusable];
  const candidates = new Set([...unusable, ...[...source.paths, ...repository.source.paths].filter(isDependencyFile)]);
  const changed = [...candidates].filter((file) => hasChanged(file, repository, source, commit));
  return { before, after: repository, changed, bumps: bumpsBetween(before.inventory, repository.inventory) };
}
