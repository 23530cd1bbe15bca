// Decides which specs tell of the same upstream release. The relation is symmetric, and a release is everything that it
// connects, so the order of arrival does not matter.

import { sha256 } from '../platform/hash.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import type { SpecHead } from '../schema/tables/specs.ts';
import { folded, foldedSingular } from '../text/names.ts';
import { factKeys } from './facts.ts';
import { RETIREMENT_LIST, retiredBy } from './retired.ts';
import { announcedSunset, subjectOfSunset } from './sunsets.ts';

const DAY = 86_400_000;
/** Enough to meet another source of the same release, however large the spec. */
const MOST_FACT_CLUES = 200;
const MOST_RETIRED_CLUES = 500;

const daysApart = (a: SpecHead, b: SpecHead) =>
  a.releasedOn && b.releasedOn ? Math.abs(Date.parse(a.releasedOn) - Date.parse(b.releasedOn)) / DAY : 0;
/** A document at a URL has no date but that of its capture. */
const firstKnown = ({ releasedOn, provenance }: SpecHead) =>
  Date.parse(
    releasedOn ??
      provenance.artifacts
        .map(({ capturedAt }) => capturedAt)
        .sort()
        .at(-1) ??
      '',
  );
const namesPackage = (spec: SpecHead) => (spec.appliesTo?.packages?.length ?? 0) > 0;

export const isNotes = ({ source }: Pick<SpecHead, 'source'>) => source?.kind === 'notes' || source?.kind === 'github';
export const isThirdParty = ({ source }: Pick<SpecHead, 'source'>) => source?.thirdParty === true;
const isDatedNotes = (spec: SpecHead) => isNotes(spec) && spec.to === spec.releasedOn;

/** For each kind of clue, whether two specs that share one are the same release. */
const CONVINCES = {
  package: () => true,
  api: () => true,
  removal: () => true,
  // A member may change more than once.
  change: (a, b) => Math.abs(firstKnown(a) - firstKnown(b)) <= 14 * DAY,
  // Two SDKs reach the same number years apart.
  version: (a, b) => !namesPackage(a) || !namesPackage(b) || daysApart(a, b) <= 14,
  // A public set of data repeats what the provider announced.
  retired: (a, b) => isThirdParty(a) || isThirdParty(b),
  // A date is all that some changelogs give.
  day: (a, b) => isDatedNotes(a) !== isDatedNotes(b),
} satisfies Record<string, (a: SpecHead, b: SpecHead) => boolean>;

type ClueKind = keyof typeof CONVINCES;

/**
 * Clues are stored as hashes, so no migration can respell them. Those of release 0.1.0 have `addres` for `Address`,
 * and a new spec must still meet them. For most names the two spellings agree, and give one clue.
 */
const asStoredByFirstRelease = (name: string) => folded(name.replace(/ies(?![a-z])/g, 'y').replace(/s(?![a-z])/g, ''));

export function cluesOf(spec: ChangeSpec): string[] {
  const onWire = spec.changes.filter(
    ({ target, layer, severity }) => severity !== 'info' && layer !== 'sdk' && (target.owners?.length || target.path),
  );
  const isRemoval = ({ action, severity }: Change) =>
    (action === 'removed' || action === 'moved') && severity === 'breaking';
  const keysOf = (changes: Change[]) =>
    [foldedSingular, asStoredByFirstRelease].flatMap((spelling) =>
      changes
        .map((change) => factKeys(change, spec, spelling)[0])
        .sort()
        .slice(0, MOST_FACT_CLUES),
    );
  const clues: Record<ClueKind, (string | undefined)[]> = {
    package: spec.appliesTo?.packages?.map(({ ecosystem, name, to }) => `${ecosystem}:${name}@${to}`) ?? [],
    api: [introducedApiVersion(spec)],
    removal: keysOf(onWire.filter(isRemoval)),
    change: keysOf(onWire.filter((change) => !isRemoval(change))),
    retired: spec.changes
      .filter((change) => announcedSunset(change) && retiredBy(change.target))
      .map((change) => subjectOfSunset(change, spec))
      .slice(0, MOST_RETIRED_CLUES),
    // A list of retirements is no one day's release, and neither is the day on which a set of data was read.
    version: [isThirdParty(spec) && spec.to !== RETIREMENT_LIST ? undefined : spec.to.replace(/^v(?=\d)/, '')],
    day: [spec.to === RETIREMENT_LIST ? undefined : spec.releasedOn],
  };
  const spelled = Object.entries(clues).flatMap(([kind, values]) =>
    values.flatMap((value) => (value ? `${kind}:${sha256(value).slice(0, 20)}` : [])),
  );
  return [...new Set(spelled)];
}

/** An SDK release that keeps its API version is not the release of that version. */
function introducedApiVersion({ appliesTo }: SpecHead): string | undefined {
  return appliesTo?.apiVersion?.from === appliesTo?.apiVersion?.to ? undefined : appliesTo?.apiVersion?.to;
}

export function isSameRelease(clue: string, a: SpecHead, b: SpecHead): boolean {
  const convinces: (a: SpecHead, b: SpecHead) => boolean = CONVINCES[clue.split(':')[0] as ClueKind];
  return convinces(a, b);
}
