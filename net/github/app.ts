// The service as a GitHub App. Every token that it asks for has only the permission that its one job needs.
import { createHmac, createPrivateKey, timingSafeEqual } from 'node:crypto';
import signJwt from 'universal-github-app-jwt';
import { HeadwaterError } from '../../platform/errors.ts';
import type { HttpClient } from '../http.ts';
import { githubApiUrl, githubHeaders } from './client.ts';
import { createOctokit, pagesOf, unlessRefused } from './octokit.ts';

export interface InstalledRepository {
  id: string;
  installationId: string;
  /** `OWNER/NAME`. */
  name: string;
}

type Permissions = { contents: 'write' } | { secrets: 'write' } | { metadata: 'read' };

function setting(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name]?.trim();
  if (!value) throw new HeadwaterError('input', `HEADWATER_GITHUB_APP_ID is set, so ${name} must be set too.`);
  return value;
}

/** Where a setting must be one line, people write the key's line breaks as `\n`. */
function privateKeyOf(text: string): string {
  try {
    const key = createPrivateKey(text.replaceAll('\\n', '\n'));
    return key.export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch (cause) {
    const problem = "HEADWATER_GITHUB_PRIVATE_KEY must be the content of the App's .pem file.";
    throw new HeadwaterError('input', problem, { cause });
  }
}

/** Throws unless the settings are complete. Sends nothing. */
export function githubApp(http: HttpClient, env: NodeJS.ProcessEnv) {
  const id = setting(env, 'HEADWATER_GITHUB_APP_ID');
  const privateKey = privateKeyOf(setting(env, 'HEADWATER_GITHUB_PRIVATE_KEY'));
  const webhookSecret = setting(env, 'HEADWATER_GITHUB_WEBHOOK_SECRET');
  const serverUrl = setting(env, 'HEADWATER_PUBLIC_URL');
  const owners = env.HEADWATER_GITHUB_OWNERS?.toLowerCase().match(/[^\s,]+/g) ?? undefined;
  const api = githubApiUrl(env);
  const closing = new AbortController();

  const using = (token: string) => createOctokit({ http, env, token, signal: closing.signal });
  const asApp = async () => using((await signJwt({ id, privateKey })).token);
  const dispatchUrl = (name: string) => new URL(`repos/${name}/dispatches`, api).href;

  async function tokenFor(installationId: string, permissions: Permissions, repositoryId?: string): Promise<string> {
    const { data } = await (await asApp())('POST /app/installations/{installation_id}/access_tokens', {
      installation_id: Number(installationId),
      repository_ids: repositoryId === undefined ? undefined : [Number(repositoryId)],
      permissions,
    });
    return data.token;
  }

  /** Anyone can install a public App, and a subscription opens the feed. */
  async function isWelcome(account: string): Promise<boolean> {
    if (owners) return owners.includes(account.toLowerCase());
    const owner = (await (await asApp())('GET /app')).data?.owner;
    return owner !== undefined && 'login' in owner && owner.login === account;
  }

  return {
    /** What repositories are told to use as `HEADWATER_URL`. */
    serverUrl,
    dispatchUrl,

    isSigned(body: Uint8Array, signature = ''): boolean {
      const expected = Buffer.from(`sha256=${createHmac('sha256', webhookSecret).update(body).digest('hex')}`);
      const given = Buffer.from(signature);
      return given.length === expected.length && timingSafeEqual(given, expected);
    },

    async installationIds(): Promise<string[]> {
      const octokit = await asApp();
      const ids: string[] = [];
      for await (const page of pagesOf((paging) => octokit('GET /app/installations', paging)))
        ids.push(...page.map((installation) => String(installation.id)));
      return ids;
    },

    async standingOf(installationId: string) {
      const path = { installation_id: Number(installationId) };
      const found = await unlessRefused((await asApp())('GET /app/installations/{installation_id}', path), 404);
      if (!found) return { state: 'removed' } as const;
      const account = found.account && 'login' in found.account ? found.account.login : '';
      if (!(await isWelcome(account))) return { state: 'unwelcome', account } as const;
      return { state: found.suspended_at ? 'suspended' : 'active' } as const;
    },

    /** Without archived ones, which run no workflow. */
    async repositoriesOf(installationId: string): Promise<InstalledRepository[]> {
      const octokit = using(await tokenFor(installationId, { metadata: 'read' }));
      const repositories: InstalledRepository[] = [];
      const totals = new Set<number>();
      for await (const page of pagesOf((paging) => octokit('GET /installation/repositories', paging))) {
        totals.add(page.total_count);
        for (const { id, full_name: name, archived } of page.repositories)
          if (!archived) repositories.push({ id: String(id), installationId, name });
      }
      // One that slipped between two pages would be taken for removed.
      if (totals.size > 1) throw new HeadwaterError('unavailable', 'Its repositories changed while they were listed.');
      return repositories;
    },

    /** Can set the Actions secrets of the installation's repositories, and read none of their code. */
    secretsClient: async (installationId: string) => using(await tokenFor(installationId, { secrets: 'write' })),

    /** Where and how to post a dispatch, with a new token that reaches only this repository. */
    async dispatchTo({ id, installationId, name }: InstalledRepository) {
      const headers = githubHeaders(await tokenFor(installationId, { contents: 'write' }, id));
      return { url: dispatchUrl(name), headers, trustOrigin: env.GITHUB_API_URL && api.href };
    },

    /** Ends open requests and waits. */
    close: () => closing.abort(),
  };
}

export type GitHubApp = ReturnType<typeof githubApp>;
