// The `notice` proof: the code uses a value, an endpoint or a version that the provider retires. Nothing is run.

import { retirementIn } from '../../scan/retired/retirements.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { RETIREMENT_LIST, type Retired } from '../../specs/retired.ts';
import { utcDay } from '../../text/day.ts';
import { withLastSuccessor } from '../payloads/successors.ts';
import { isEnacted } from '../payloads/targets.ts';
import { type Proof, type ProofSubject, type SiteVerdict, verdictOnSite } from './proof.ts';

function nameOf(retired: Retired): string {
  if ('path' in retired) return `\`${[retired.method, retired.path].filter(Boolean).join(' ')}\``;
  if (retired.what === 'header') return `\`${retired.header}: ${retired.value}\``;
  if (retired.what === 'api-version') return `API version \`${retired.name}\``;
  return retired.what === 'api-name' || retired.what === 'model-name' ? retired.name : `\`${retired.name}\``;
}

function reasonFor(retired: Retired, change: Change, spec: ChangeSpec, today: string): string {
  const date = change.sunsetOn ?? (change.action === 'deprecated' ? undefined : change.effectiveOn);
  const when = date ? `${date <= today ? 'was retired' : 'retires'} on ${date}` : 'is retired';
  const fact = retired.what === 'model-parameter' ? 'is refused by the model that it is sent with' : when;
  const successor = withLastSuccessor(change, spec).replacement?.path;
  return `${nameOf(retired)} ${fact}.${successor ? ` Its successor is \`${successor}\`.` : ''}`;
}

async function prove({ spec, sites, options }: ProofSubject) {
  const { today = utcDay(new Date()) } = options;
  const verdicts = sites.flatMap((site): SiteVerdict | SiteVerdict[] => {
    const retired = retirementIn(spec, site.change);
    if (!retired || site.migrated) return [];
    const { sunsetOn } = site.change;
    // Some providers go on serving such an operation for years, and some forget to take it out of the document.
    if (spec.source?.kind === 'openapi' && spec.to === RETIREMENT_LIST && sunsetOn && sunsetOn <= today)
      return verdictOnSite(site, 'INDETERMINATE', "That day has passed, but the provider's document still lists it.");
    if (site.kind === 'result-read') return [];
    return isEnacted(site.change) || retired.what === 'model-parameter'
      ? verdictOnSite(site, 'FAIL', reasonFor(retired, site.change, spec, today))
      : verdictOnSite(site, 'SKIP', `it is deprecated, and no date is set for its end: ${site.change.summary}`);
  });
  return { verdicts };
}

export const noticeProof: Proof = { name: 'notice', prove };
