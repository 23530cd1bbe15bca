// The specs that `check` and `pull` use for a repository, for commands that take up their findings.

import { HeadwaterError } from '../../platform/errors.ts';
import type { RepairOptions } from '../../repair/repair.ts';
import type { AssessOptions } from '../../repository/pull/assess.ts';
import { coverageOf } from '../../repository/pull/coverage.ts';
import { artifactFetcher, readDrafts, readFeed } from '../../repository/pull/feed.ts';
import { readUsage } from '../../repository/pull/subscription.ts';
import { withheldArtifacts } from '../../repository/pull/withheld.ts';
import { surveyCoverage, unreadParts } from '../../repository/survey/coverage.ts';
import { surveySpecs } from '../../repository/survey/sources.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Coverage } from '../../schema/findings.ts';
import { namesSpec } from '../../specs/short-id.ts';
import { plural } from '../../text/words.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { requireSubscriber } from './access.ts';
import { printedSpecs } from './printed-findings.ts';
import { withSourceReaders } from './source-readers.ts';

/** To be spread over the options with which the specs are verified. */
export interface KnownSpecs
  extends Pick<AssessOptions, 'fetchArtifact' | 'onMissingArtifact' | 'isUpgraded' | 'allowDraft'>,
    Pick<RepairOptions, 'requireCitedFiles'> {
  specs: ChangeSpec[];
  /** The ids of the specs for upgrades that the repository has not made. Known only where it has no server. */
  upgrades: string[];
  /** What these specs do not cover, one sentence each. */
  notChecked?: string[];
  isSourceUnread?: boolean;
}

const reasonsNotCovered = (coverage: Coverage[]) => coverage.flatMap(({ covered, reason }) => (covered ? [] : reason));

/** `wanted` is all that is in force, or one spec by its id, which may be a draft. */
async function fromServer(
  repository: LocalRepository,
  options: AssessOptions,
  wanted: 'all' | 'one',
): Promise<KnownSpecs> {
  const { root, config, inventory } = repository;
  const { server, subscription } = await requireSubscriber(root, config);
  const feed = await readFeed(server, config, subscription);
  const { specs, untrusted, covered, pending, watched, providers: subscribed = subscription.providers } = feed;
  const [doubt] = untrusted;
  // A result for the rest would pass for that of the whole.
  if (doubt && wanted === 'all') {
    const problem = `Not all specs of ${doubt.provider} can be trusted. ${doubt.reason}`;
    throw new HeadwaterError('unavailable', `${problem} To go on with one that can, name it with --spec.`);
  }
  const drafts = (wanted === 'one' && (await readDrafts(server))) || [];
  const usage = wanted === 'all' ? await readUsage(server, inventory, watched) : undefined;
  const notChecked = [
    ...reasonsNotCovered(usage ? coverageOf({ ...usage, subscribed, ranges: covered }) : []),
    ...(pending.length > 0 ? [`${plural(pending.length, 'draft awaits', 'drafts await')} review.`] : []),
    ...unreadParts(repository),
  ];
  const missing = new Set<string>();
  return {
    specs: [...specs, ...drafts],
    upgrades: [],
    notChecked,
    fetchArtifact: artifactFetcher(server, options.cacheFolder),
    onMissingArtifact: (sha256) => missing.add(sha256),
    async requireCitedFiles() {
      const [withheld] = await withheldArtifacts(server, feed, missing);
      if (withheld) throw new HeadwaterError('unavailable', withheld.reason);
    },
  };
}

async function fromProviders(repository: LocalRepository, options: AssessOptions): Promise<KnownSpecs> {
  const { readings, specs, steps, isUpgraded, problems } = await withSourceReaders((readers) =>
    surveySpecs(repository, { ...options, ...readers }),
  );
  const notChecked = [...reasonsNotCovered(surveyCoverage(repository, readings, steps)), ...unreadParts(repository)];
  const upgrades = steps.flatMap(({ kind, spec }) => (kind === 'upgrade' && spec ? spec.id : []));
  return { specs, upgrades, isUpgraded, notChecked, isSourceUnread: problems.length > 0, allowDraft: true };
}

/** Those of `pull` where the repository is subscribed, and otherwise those of `check`. */
export function specsForRepository(repository: LocalRepository, options: AssessOptions): Promise<KnownSpecs> {
  return repository.config.subscription ? fromServer(repository, options, 'all') : fromProviders(repository, options);
}

/** The one spec with an id that `check` or `pull` printed, or with the start of one. */
export async function specWithId(id: string, repository: LocalRepository, options: AssessOptions): Promise<KnownSpecs> {
  const isMeant = (full: string) => namesSpec(id, full);
  const printed = async (): Promise<KnownSpecs> => ({
    specs: await printedSpecs(repository.root, isMeant),
    upgrades: [],
    allowDraft: true,
  });

  // The same comparison has the same id on the server, where a person may have corrected it.
  const places = repository.config.subscription
    ? [() => fromServer(repository, options, 'one'), printed]
    : [printed, () => fromProviders(repository, options)];
  let unreachable: unknown;
  for (const place of places) {
    const known = await place().catch((error) => {
      unreachable = error;
    });
    const specs = [...new Map(known?.specs.filter((spec) => isMeant(spec.id)).map((spec) => [spec.id, spec])).values()];
    if (specs.length > 1) throw new HeadwaterError('input', `Several specs have an id that starts with ${id}.`);
    if (known && specs.length === 1) return { ...known, specs };
  }
  const advice = 'Give a ChangeSpec file, or an id that "headwater check" or "headwater pull" prints.';
  throw unreachable ?? new HeadwaterError('input', `There is no file and no spec named ${id}. ${advice}`);
}
