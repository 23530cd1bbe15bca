import { type FingerprintedRelease, withFingerprint } from '../../../diff/notes/fingerprint.ts';
import type { Notes } from '../../../diff/notes/model/notes.ts';
import { readNotes } from '../../../diff/notes/read.ts';
import { isPublished } from '../../../diff/notes/selection.ts';

/** The published releases of a capture, ready to be compared. */
export async function readReleases(
  ...input: Parameters<typeof readNotes>
): Promise<Omit<Notes, 'releases'> & { releases: FingerprintedRelease[] }> {
  const notes = await readNotes(...input);
  return { ...notes, releases: notes.releases.filter(isPublished).map(withFingerprint) };
}
