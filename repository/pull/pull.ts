// One pull: all that is in force, verified against the repository as it is now. It keeps no state.

import { commitAndFolderOf } from '../../checkout/identity.ts';
import { servicesOf } from '../../inventory/services/services.ts';
import type { ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { openRepository } from '../../verify/verify.ts';
import { type AssessOptions, assess } from './assess.ts';
import { conclude, type DetailedFindings } from './conclude.ts';
import { coverageOf, unknownServiceCoverage } from './coverage.ts';
import { dismissedServices } from './dismissed.ts';
import { checkDrafts } from './drafts.ts';
import { artifactFetcher, readDrafts, readFeed } from './feed.ts';
import { fleetReportOf } from './fleet-report.ts';
import { reportedImpactOf } from './reported-findings.ts';
import { installedOf, readUsage } from './subscription.ts';
import { withheldArtifacts } from './withheld.ts';

export interface PullOptions extends AssessOptions {
  /** What is not covered or awaits review makes the verdict INDETERMINATE. */
  strict?: boolean;
  /** Sends the verdicts, counts and dates to the server. */
  report?: boolean;
}

export interface Subscriber {
  /** With the subscription's own token. */
  server: ServiceClient;
  subscription: Subscription;
}

export interface Verified {
  outcome: DetailedFindings;
  /** Every spec that was trusted. */
  specs: ChangeSpec[];
}

/** The findings are worth having even where the server takes nothing back. Gives the warning, if it did not. */
async function tell(what: string, request: Promise<unknown>): Promise<string[]> {
  try {
    await request;
    return [];
  } catch (error) {
    if (!(error instanceof HeadwaterError)) throw error;
    return [`The server did not take ${what}: ${error.message}`];
  }
}

/** Drafts are advisory, so a failure to read them is only a warning. */
function draftsOrWarning(server: ServiceClient): Promise<{ offered?: ChangeSpec[]; warnings: string[] }> {
  return readDrafts(server).then(
    (offered) => ({ offered, warnings: [] }),
    (error) => ({ offered: [], warnings: [`The drafts that await review could not be read: ${messageOf(error)}`] }),
  );
}

/** `cursor` is where to wait for news. */
export async function pull(
  dir: string,
  { server, subscription }: Subscriber,
  options: PullOptions,
): Promise<Verified & { cursor: string }> {
  const repository = await openRepository(dir, options.catalog, options.upstreams);
  const { inventory, config } = repository;
  const feed = await readFeed(server, config, subscription);
  const usage = await readUsage(server, inventory, feed.watched);
  const subscribed = feed.providers ?? subscription.providers;
  const installed = installedOf(usage.sdks, subscribed);
  const unsent = await tell('the installed versions', server.patch('/v1/subscriptions/self', { installed }));
  const { offered, warnings: unread } = await draftsOrWarning(server);

  const missing = new Set<string>();
  const assessing = { ...options, fetchArtifact: artifactFetcher(server, options.cacheFolder) };
  const assessment = await assess(repository, feed.specs, {
    ...assessing,
    onMissingArtifact: (sha256) => missing.add(sha256),
  });
  const withheld = await withheldArtifacts(server, feed, missing);
  const drafts = await checkDrafts(repository, feed.pending, offered ?? [], assessing);
  const outcome = conclude(
    {
      command: 'pull',
      ...commitAndFolderOf(dir),
      ...assessment,
      untrusted: [...feed.untrusted, ...withheld],
      inForce: feed.inForce,
      coverage: [
        ...coverageOf({ ...usage, subscribed, ranges: feed.covered }),
        ...unknownServiceCoverage(servicesOf(repository), [...subscribed, ...usage.used, ...dismissedServices(config)]),
      ],
      pending: drafts.pending,
      bumps: [],
      warnings: [...feed.warnings, ...inventory.warnings, ...unsent, ...unread, ...drafts.warnings],
    },
    options,
  );

  // A report replaces the last one, so a result that is advisory or half done must not be sent.
  if (options.report && !options.scanOnly && !outcome.advisory) {
    const builtIn = inventory.providers.filter(({ file }) => !file).map(({ id }) => id);
    const checked = { specs: feed.specs, drafts: drafts.specs };
    const impact = offered && reportedImpactOf(outcome, checked, repository, options.today);
    const body = fleetReportOf(outcome, [...new Set([...subscribed, ...builtIn])], feed.cursor, impact);
    outcome.warnings.push(...(await tell('the report', server.call('PUT', '/v1/subscriptions/self/report', { body }))));
  }
  return { outcome, specs: feed.specs, cursor: feed.cursor };
}
