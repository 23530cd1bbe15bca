import { sha256 } from '../../platform/hash.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { draftSpec, type FoundChange } from '../../specs/draft.ts';
import { retiredBy } from '../../specs/retired.ts';
import { announcedSunset } from '../../specs/sunsets.ts';
import { utcDay } from '../../text/day.ts';
import type { NotedRelease } from './model/notes.ts';
import { isListedFact } from './retirement-list.ts';
import { changesInRelease, heldFacts } from './step.ts';

export interface NotesFile {
  name: string;
  url: string;
  bytes: Uint8Array;
  provider: string;
  since: string | null;
}

/** One draft of every shutdown and breaking entry in the releases, for trying a scan with no server. */
export function fileSpec(
  releases: NotedRelease[],
  { name, url, bytes, provider, since }: NotesFile,
  now: Date,
): ChangeSpec {
  const hash = sha256(bytes);
  const latest = releases.find(({ version, date }) => version ?? date);
  const holding = heldFacts(releases);
  const changes = releases
    .flatMap((release) => changesInRelease(release, hash, holding))
    .filter((change) => change.severity === 'breaking' || announcedSunset(change));
  const isOfPackage = releases.filter(({ version }) => version).length * 2 > releases.length;
  const isOfRetirements = since === null && !isOfPackage && [...holding].some(isListedFact);
  const today = utcDay(now);
  // Watching such a page would not draft its old prose, which names nothing that a scan could place.
  const matters = ({ target, sunsetOn = '' }: FoundChange) =>
    retiredBy(target) || target.path || (target.owners && target.kind !== 'symbol') || sunsetOn >= today;
  return draftSpec(
    { provider, kind: 'notes', location: name },
    {
      name,
      from: since,
      to: latest?.version ?? latest?.date ?? hash.slice(0, 12),
      artifacts: [{ sha256: hash, url, capturedAt: now.toISOString(), role: 'notes' }],
      changes: isOfRetirements ? changes.filter(matters) : changes,
    },
  );
}
