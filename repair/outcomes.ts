// What the replays and a second verification say of a patch. Pure.
import type { Check } from '../schema/repair.ts';
import type { Verdict } from '../schema/vocabulary.ts';
import { plural } from '../text/words.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import { describeDifference } from '../verify/verdict/judge.ts';

import { checkOf } from './guards.ts';
import type { Replay } from './replay.ts';
import { isBroken, isUnsound, siteKeyOf, sitesWhere, type VerificationWithGaps } from './sites.ts';

const failing = (replays: Replay[]) => replays.find(({ run }) => run.verdict !== 'PASS')?.run;

export function failsBeforeChange(replays: Replay[]): boolean {
  return failing(replays.filter(({ side }) => side === 'old')) !== undefined;
}

function checkSide(name: Check['name'], replays: Replay[], payloads: string): Check {
  const run = failing(replays);
  const [difference] = run?.differences ?? [];
  const objection =
    run &&
    `On ${payloads}, ${run.entry} departs from the baseline: ${difference ? `${describeDifference(difference)}.` : run.reason}`;
  const none = replays.length === 0 ? `No run on ${payloads} reaches it.` : undefined;
  return checkOf(
    name,
    objection ?? none,
    `It reproduces the baseline on ${payloads}, in ${plural(replays.length, 'run')}.`,
  );
}

/** With `newSideOnly`, the old side is not asked. With several items only a mechanical failure counts. */
export function checkReplays(all: Replay[], newSideOnly: boolean): Check[] {
  const replays = all.filter(({ side }) => side === 'new' || !newSideOnly);
  const seen = replays.filter(
    ({ run }) => run.variant === 'one' || (run.variant === 'many' && run.verdict !== 'ESCALATE'),
  );
  const on = (wanted: Replay['side']) => seen.filter(({ side }) => side === wanted);
  const heldBack = checkSide(
    'held-back-payloads',
    replays.filter(({ run }) => run.variant === 'held-back'),
    'the held-back payloads',
  );
  // The reason goes back to whoever proposed the patch, so it must give nothing of those payloads away.
  if (!heldBack.passed) heldBack.detail = 'It does not reproduce the baseline on the held-back payloads.';
  return [
    checkSide('new-payloads', on('new'), 'the new payloads'),
    ...(newSideOnly ? [] : [checkSide('old-payloads', on('old'), 'the old payloads')]),
    heldBack,
  ];
}

/** Each broken site that the patch is for must be gone or sound, and no other site may have become worse. */
export function checkAgain(before: VerificationWithGaps, after: VerificationWithGaps, sites: PlannedSite[]): Check {
  const repaired = sitesWhere(before, isBroken).filter((site) => sites.includes(site));
  const surplus = (fits: (verdict: Verdict) => boolean) => {
    const was = sitesWhere(before, (verdict) => fits(verdict) || verdict === 'PASS_REASONED').filter(
      (site) => !repaired.includes(site),
    );
    const now = sitesWhere(after, fits);
    const count = (list: PlannedSite[], site: PlannedSite) =>
      list.filter((other) => siteKeyOf(other) === siteKeyOf(site)).length;
    return now.find((site) => count(now, site) > count(was, site));
  };
  const site = surplus(isBroken) ?? surplus(isUnsound);
  const verdict = site && after.report.sites[after.sites.indexOf(site)]?.verdict;
  const isHidden = after.gaps > before.gaps;
  const objection = site
    ? `Verifying the patched copy gives ${verdict} at ${site.file}:${site.line}. ${site.change.summary}`
    : isHidden
      ? 'The patched copy has code that the scanner can no longer follow.'
      : undefined;
  return checkOf(
    'verify-again',
    objection,
    'A fresh scan and verification of the patched copy find these sites sound.',
  );
}
