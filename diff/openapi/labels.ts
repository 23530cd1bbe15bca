import { sha256 } from '../../platform/hash.ts';
import type { Citation } from '../../schema/changespec.ts';

interface Labelled {
  /** `info.version`. */
  version: string | undefined;
  /** What tells it from other revisions with that version: a date, a commit, a hash. */
  mark: string;
}

/** A step's `from` and `to`. Many providers never change `info.version`, so it cannot always stand alone. */
export function stepLabels(old: Labelled, next: Labelled): { from: string; to: string } {
  const label = ({ version, mark }: Labelled) => {
    if (version === undefined) return mark;
    return old.version === next.version ? `${version} (${mark})` : version;
  };
  return { from: label(old), to: label(next) };
}

/** A short hash of a document's files. For one file, it is the start of that file's own. */
export function fingerprintOf(files: Pick<Citation, 'sha256'>[]): string {
  const hashes = files.map((file) => file.sha256).sort();
  return (hashes.length === 1 ? hashes.join() : sha256(hashes.join())).slice(0, 7);
}
