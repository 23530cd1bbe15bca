// One pull: all that is in force, verified against the repository as it is now. It keeps no state.

import { commitAndFolderOf } from '../../checkout/identity.ts';
import { servicesOf } from '../../inventory/services/services.ts';
import type { ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { SpecSummary } from '../../schema/resources/review.ts';
import type { Subscription } from '../../schema/resources/subscriptions.ts';
import { openRepository } from '../../verify/verify.ts';
import { type AssessOptions, assess } from './assess.ts';
import { conclude, type DetailedFindings } from './conclude.ts';
import { coverageOf, unknownServiceCoverage } from './coverage.ts';
import { artifactFetcher, readFeed } from './feed.ts';
import { fleetReportOf } from './fleet-report.ts';
import { installedOf, readUsage } from './subscription.ts';
import { namedSpec } from './titles.ts';

export interface PullOptions extends AssessOptions {
  /** What is not covered or awaits review makes the verdict INDETERMINATE. */
  strict?: boolean;
  /** Sends the verdicts and counts to the server. */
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

function pendingOf(draft: SpecSummary): Findings['pending'][number] {
  return {
    ...namedSpec(draft),
    breaking: draft.counts.breaking,
    risky: draft.counts.risky,
    createdAt: draft.createdAt,
  };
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

/** `cursor` is where to wait for news. */
export async function pull(
  dir: string,
  { server, subscription }: Subscriber,
  options: PullOptions,
): Promise<Verified & { cursor: string }> {
  const repository = await openRepository(dir, options.catalog);
  const { inventory, config } = repository;
  const subscribed = subscription.providers;
  const [usage, feed] = await Promise.all([readUsage(server, inventory), readFeed(server, config.signingKey)]);
  const installed = installedOf(usage.sdks, subscribed);
  const unsent = await tell('the installed versions', server.patch('/v1/subscriptions/self', { installed }));

  const assessment = await assess(repository, feed.specs, {
    ...options,
    fetchArtifact: artifactFetcher(server, options.cacheFolder),
  });
  const outcome = conclude(
    {
      command: 'pull',
      ...commitAndFolderOf(dir),
      ...assessment,
      untrusted: feed.untrusted,
      coverage: [
        ...coverageOf({ ...usage, subscribed, ranges: feed.covered }),
        ...unknownServiceCoverage(servicesOf(repository), [...subscribed, ...usage.used]),
      ],
      pending: feed.pending.map(pendingOf),
      bumps: [],
      warnings: [...feed.warnings, ...inventory.warnings, ...unsent],
    },
    options,
  );

  // A report replaces the last one, so a result that is advisory or half done must not be sent.
  if (options.report && !options.scanOnly && !outcome.advisory) {
    const builtIn = inventory.providers.filter(({ file }) => !file).map(({ id }) => id);
    const body = fleetReportOf(outcome, [...new Set([...subscribed, ...builtIn])], feed.cursor);
    outcome.warnings.push(...(await tell('the report', server.call('PUT', '/v1/subscriptions/self/report', { body }))));
  }
  return { outcome, specs: feed.specs, cursor: feed.cursor };
}
