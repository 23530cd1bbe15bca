// The credentials that an application takes from its environment, such as `ACME_API_KEY`.
import { type Code, lineBefore, matchesIn, placeOf } from '../languages/code-text.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { CredentialUse } from './inventory.ts';

/** These name a deployment's hosts and settings, and by convention hold no secret. */
const ENV_EXAMPLE =
  /(?:^|\/)(?:\.?env[._-](?:\w+\.)?(?:example|sample|template|dist|defaults)|[\w.-]*(?:example|sample)\.env)$/;
const APPLICATION_SETTINGS =
  /(?:^|\/)(?:(?:docker-)?compose[\w.-]*\.ya?ml|appsettings[\w.]*\.json|application[\w-]*\.(?:ya?ml|properties)|(?:wrangler|fly)\.toml|(?:serverless|render)\.ya?ml|config\/[\w.-]+\.(?:ya?ml|toml))$/;

const CREDENTIAL = /_(?:KEY|TOKEN|SECRET|DSN|CLIENT_ID|APP_ID|WEBHOOK_URL)\b(?<=\b([A-Z][A-Z0-9_]{1,80}))/g;
/** What frameworks put before the name of a setting, to say whether the browser may see it. */
const PUBLIC_PREFIX = /^(?:(?:NEXT|NUXT|EXPO)_(?:PUBLIC|PRIVATE)|PUBLIC|REACT_APP|VUE_APP|VITE|GATSBY|NUXT)_/;
/** Without this before it, the name may be that of any constant, such as the error code `INVALID_API_KEY`. */
const READS_SETTING = /(?:env\w*|config|settings|secrets)(?:(?:\.|::)\w+!?)?[.([\s"']+$/i;

export function isEnvExample(file: string): boolean {
  return ENV_EXAMPLE.test(file);
}

/** Whether a file that is not code says how the application is set up. */
export function isApplicationSettings(file: string): boolean {
  return APPLICATION_SETTINGS.test(file);
}

/** The first place of each in a file, by its name without a prefix such as `NEXT_PUBLIC_`. */
export function credentialsIn(code: Code, catalog: Catalog): CredentialUse[] {
  const found = new Map<string, CredentialUse>();
  for (const { 0: ending, 1: written = '', index } of matchesIn(code, CREDENTIAL)) {
    const start = index + ending.length - written.length;
    const name = written.replace(PUBLIC_PREFIX, '');
    if (found.has(name)) continue;
    const provider = catalog.bySetting(name)?.id;
    const before = lineBefore(code.text, start);
    // A table of providers may hold the names of their settings as strings.
    const isSetting =
      !code.language || READS_SETTING.test(before) || (provider && /["']$/.test(before) && name.endsWith('_API_KEY'));
    if (isSetting) found.set(name, { name, ...placeOf(code, start), provider });
  }
  return [...found.values()];
}
