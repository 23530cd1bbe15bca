import { keyStore } from './access/keys.ts';
import { passStore } from './access/passes.ts';
import { subscriptionStore } from './access/subscriptions.ts';
import { tokenStore } from './access/tokens.ts';
import { auditStore } from './audit-log.ts';
import { citationStore } from './citations.ts';
import { clockMender } from './clock.ts';
import type { Database, StoreContext } from './database/database.ts';
import { feedStore } from './feed/feed.ts';
import { lagStore } from './feed/lag.ts';
import { findingStore } from './findings/findings.ts';
import { fleetStore } from './fleet/fleet.ts';
import { repositoryLinks } from './github/repositories.ts';
import { syncQueue } from './github/syncs.ts';
import { keptMembers } from './members/members.ts';
import { notifyStores } from './notify/notify.ts';
import { retentionStore } from './retention.ts';
import { contentStore } from './revisions/contents.ts';
import { currentStore, waitingDraftStore } from './specs/current.ts';
import { overviewStore } from './specs/overview.ts';
import { promotionRuleStore } from './specs/promotion-rule.ts';
import { releaseStore } from './specs/releases.ts';
import { reviewStore } from './specs/review.ts';
import { searchStore } from './specs/search.ts';
import { specStore } from './specs/specs.ts';
import { sunsetStore } from './specs/sunsets.ts';
import { vitalStore } from './vitals.ts';
import { jobStore } from './watching/jobs.ts';
import { sourceStore } from './watching/sources.ts';

/** Every query and transaction of the service, written once for SQLite and PostgreSQL. */
export function createStore(database: Database, now = () => new Date()) {
  const context: StoreContext = { ...database, now };
  const contents = contentStore(context);
  const specs = specStore(context, contents);
  const allMembers = keptMembers(context);
  return {
    now,
    mendTimes: clockMender(context),
    signals: database.signals,
    sources: sourceStore(context),
    jobs: jobStore(context),
    specs,
    releases: releaseStore(context, contents, allMembers),
    review: reviewStore(context),
    promotionRule: promotionRuleStore(context),
    search: searchStore(context),
    sunsets: sunsetStore(context, contents),
    overview: overviewStore(context),
    feed: feedStore(context, contents),
    current: currentStore(context, specs),
    waitingDrafts: waitingDraftStore(context, specs),
    subscriptions: subscriptionStore(context),
    lagOf: lagStore(context),
    fleet: fleetStore(context, allMembers),
    findings: findingStore(context),
    tokens: tokenStore(context),
    passes: passStore(context),
    keys: keyStore(context),
    audit: auditStore(context),
    citations: citationStore(context, contents),
    retention: retentionStore(context),
    vitals: vitalStore(context),
    githubSyncs: syncQueue(context),
    githubRepositories: repositoryLinks(context),
    ...notifyStores(context),
  };
}

export type Store = ReturnType<typeof createStore>;
