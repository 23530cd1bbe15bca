import path from 'node:path';
import type { Logger } from 'pino';
import { diskArtifacts } from '../artifacts/disk.ts';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { GitHubApp } from '../net/github/app.ts';
import type { HttpClient } from '../net/http.ts';
import { createUpstreams } from '../net/upstreams.ts';
import { baseUrl } from '../net/urls.ts';
import { loadCatalog, providerFolders } from '../providers/catalog.ts';
import type { Database } from '../store/database/database.ts';
import { openDatabase } from '../store/database/open.ts';
import { createStore } from '../store/store.ts';
import type { WatcherParts } from '../watcher/capture.ts';
import { type OperatingSettings, operatingSettings } from './operating-settings.ts';

/** Everything that a process of the service works with. */
export interface Installation extends WatcherParts, OperatingSettings {
  database: Database;
  /** Where people reach the server, with no final slash. Unless it is set, only a listening server knows it. */
  publicUrl?: string;
  /** Present where the service is set up as one. */
  github?: GitHubApp;
  close(): Promise<void>;
}

export interface InstallationSettings {
  dataFolder: string;
  env: NodeJS.ProcessEnv;
  log: Logger;
  commandName?: string;
  now?: () => Date;
}

export async function openInstallation(settings: InstallationSettings): Promise<Installation> {
  const { dataFolder, env, log, commandName = 'headwater', now } = settings;
  const given = env.HEADWATER_PUBLIC_URL?.trim();
  const publicUrl = given ? baseUrl(given, 'HEADWATER_PUBLIC_URL').href.slice(0, -1) : undefined;
  const operating = operatingSettings(env);
  const upstreams = createUpstreams({ env });
  const github = env.HEADWATER_GITHUB_APP_ID
    ? (await import('../net/github/app.ts')).githubApp(upstreams.http, env)
    : undefined;
  const artifacts = await openArtifacts(dataFolder, env, upstreams.http);
  const database = await openDatabase({ dataFolder, databaseUrl: env.HEADWATER_DATABASE_URL?.trim() });
  return {
    database,
    publicUrl,
    github,
    ...operating,
    store: createStore(database, now),
    artifacts,
    upstreams,
    log,
    commandName,
    catalog: () => loadCatalog({ folders: providerFolders(dataFolder, env) }),
    async close() {
      await upstreams.close();
      await database.close();
    },
  };
}

async function openArtifacts(dataFolder: string, env: NodeJS.ProcessEnv, http: HttpClient): Promise<ArtifactStore> {
  const location = env.HEADWATER_ARTIFACTS_URL?.trim();
  if (!location) return diskArtifacts(path.join(dataFolder, 'artifacts'));
  return (await import('../artifacts/s3.ts')).s3Artifacts(location, env, http.fetcher);
}
