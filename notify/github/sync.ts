// Makes the subscriptions agree with one installation of the GitHub App. GitHub is asked how things stand now, so
// events that are repeated, late or out of order do no harm.
import type { GitHubApp } from '../../net/github/app.ts';
import { isRefusal, type Octokit } from '../../net/github/octokit.ts';
import { secretSetter } from '../../net/github/secrets.ts';
import { APP_ACT, type LinkedRepository } from '../../store/github/repositories.ts';
import type { Sync } from '../../store/github/syncs.ts';
import type { NotifyParts } from '../attempt.ts';

export interface SyncParts extends NotifyParts {
  github: GitHubApp;
}

/** The token goes from here to GitHub's secret store, and no person or payload sees it. */
async function handOverToken({ store, github }: SyncParts, octokit: Octokit, name: string, subscriptionId: string) {
  const setSecret = await secretSetter(octokit, name);
  await setSecret('HEADWATER_URL', github.serverUrl);
  const { id, token } = await store.tokens.create({ name, scope: 'subscriber', subscriptionId }, APP_ACT);
  try {
    await setSecret('HEADWATER_TOKEN', token);
  } catch (error) {
    await store.tokens.revoke(id, APP_ACT);
    throw error;
  }
}

async function handOverTokens(parts: SyncParts, sync: Sync, linked: LinkedRepository[]): Promise<void> {
  const { store, github } = parts;
  const refusals: Error[] = [];
  let octokit: Octokit | undefined;
  for (const { id, name, subscriptionId, needsToken } of linked) {
    if (!needsToken || !subscriptionId) continue;
    octokit ??= await github.secretsClient(sync.installationId);
    await store.githubSyncs.renew(sync);
    try {
      await handOverToken(parts, octokit, name, subscriptionId);
      await store.githubRepositories.markReady(id);
    } catch (error) {
      // One repository's refusal must not keep the others waiting.
      if (!isRefusal(error, 403, 404, 422)) throw error;
      refusals.push(error);
    }
  }
  if (refusals[0]) throw refusals[0];
}

export async function syncInstallation(parts: SyncParts, sync: Sync): Promise<void> {
  const { store, github, log } = parts;
  const { installationId } = sync;
  const { state, account } = await github.standingOf(installationId);
  if (state === 'unwelcome') {
    const advice = 'To subscribe its repositories, add it to HEADWATER_GITHUB_OWNERS.';
    return log.warn({ installationId }, `The GitHub App was installed by ${account}, and is ignored. ${advice}`);
  }
  if (state === 'suspended') return;

  const installed = state === 'removed' ? [] : await github.repositoriesOf(installationId);
  const ids = new Set(installed.map(({ id }) => id));
  for (const known of await store.githubRepositories.of(installationId))
    if (!ids.has(known.id)) await store.githubRepositories.unlink(known);
  const linked: LinkedRepository[] = [];
  for (const each of installed) linked.push(await store.githubRepositories.link(each, github.dispatchUrl(each.name)));
  await handOverTokens(parts, sync, linked);
}
