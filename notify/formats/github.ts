// A `repository_dispatch` that starts a repository's workflow. The workflow reads the feed itself, and trusts none of this.
import { HeadwaterError } from '../../platform/errors.ts';
import type { MessageFormat } from './format.ts';

export const github: MessageFormat = {
  atOnce: 1,
  pauseMs: 1000,
  async request({ webhookId, message: { notice } }, { store, github: app }) {
    if (!app) throw new HeadwaterError('input', 'This process is not set up as a GitHub App.');
    const repository = await store.githubRepositories.behind(webhookId);
    if (!repository) throw new HeadwaterError('input', 'Only the GitHub App makes webhooks that send a dispatch.');
    // Whoever can read the repository's runs can read this, so it names the spec and no more.
    const spec = 'eventId' in notice.data ? { spec: notice.data.id, provider: notice.data.provider } : {};
    const body = JSON.stringify({ event_type: 'headwater', client_payload: { type: notice.type, ...spec } });
    return { ...(await app.dispatchTo(repository)), body };
  },
};
