// An SDK, a document and a changelog may all tell one fact about one line. This finds them, and picks one. Pure.
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { ProofName } from '../../schema/report.ts';
import type { Verdict } from '../../schema/vocabulary.ts';
import { isNotes } from '../../specs/correlation.ts';
import { factKeys } from '../../specs/facts.ts';
import type { ShownSite } from '../scan-report.ts';

export interface SiteMention {
  spec: ChangeSpec;
  change: Change;
  site: ShownSite;
  /** Once its spec has been verified. */
  verdict?: Verdict;
  proof?: ProofName;
}

/** The mentions of one fact about one place. */
export type SiteMentions = [SiteMention, ...SiteMention[]];

/** A spec that could be run says more than one that could not. */
const DECISIVE: (Verdict | undefined)[] = [
  'FAIL',
  'FAIL_REASONED',
  'ESCALATE',
  'PASS_REASONED',
  'PASS',
  'INDETERMINATE',
  'SKIP',
  undefined,
];

/** Lower for a better witness: verified before draft, and a comparison before prose. */
export function witnessRank(spec: ChangeSpec): number {
  return 2 * Number(spec.status !== 'verified') + Number(isNotes(spec));
}

export function groupByFact(mentions: readonly SiteMention[]): SiteMentions[] {
  const byKey = new Map<string, SiteMentions>();
  const facts: SiteMentions[] = [];
  for (const mention of mentions) {
    const { spec, change, site } = mention;
    // A traced call and a retired URL in it are at different columns of one line.
    const places = [`${site.file}:${site.line}:${site.column}`, `${site.file}:${site.line}`];
    const keys = places.flatMap((place) => factKeys(change, spec).map((key) => `${place} ${key}`));
    const known = keys.map((key) => byKey.get(key)).find((fact) => fact?.every((other) => other.spec !== spec));
    const fact = known ?? [mention];
    if (known) known.push(mention);
    else facts.push(fact);
    for (const key of keys) byKey.set(key, fact);
  }
  return facts;
}

/** Running another spec for it would show nothing new. */
export function isSettled(fact: SiteMentions): boolean {
  return fact.some(({ verdict }) => verdict === 'FAIL' || verdict === 'PASS');
}

const toldAt = ({ spec }: SiteMention) => Date.parse(spec.releasedOn ?? spec.provenance.verifiedAt ?? '') || 0;

/** The mention to show, with the exposure of whichever knows best when the change arrives. */
export function bestOf(fact: SiteMentions): SiteMention {
  const rank = ({ spec, verdict }: SiteMention) =>
    DECISIVE.length * Number(spec.status !== 'verified') + DECISIVE.indexOf(verdict);
  const best = fact.reduce((one, other) => (rank(other) < rank(one) ? other : one));
  const peers = fact.filter(({ spec }) => spec.status === best.spec.status);
  // No version shields from a sunset, and often only the changelog has its date. Providers move it: the latest counts.
  const [dated] = peers.filter(({ change }) => change.sunsetOn).sort((a, b) => toldAt(b) - toldAt(a));
  const placed = peers.find(({ spec, site }) => !isNotes(spec) && site.exposure !== 'unknown');
  const byVersion = placed ?? best;
  const wouldDelay = dated?.site.exposure === 'date' && ['now', 'unknown'].includes(byVersion.site.exposure);
  const { exposure, exposedOn, exposureReason } = (dated && !wouldDelay ? dated : byVersion).site;
  return { ...best, site: { ...best.site, exposure, exposedOn, exposureReason } };
}
