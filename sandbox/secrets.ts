import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ViewEntry } from './backend.ts';

const SECRET_FILES = [
  /^\.env(rc)?([._-].*)?$|\.env(\.(local|dev\w*|prod\w*|staging))?$|^\.(flaskenv|dev\.vars.*|secrets.*)$/,
  /^\.(npmrc|yarnrc(\.yml)?|pypirc|netrc|pgpass|htpasswd|git-credentials|sentryclirc|vault-token)$/,
  /^(secrets?|credentials|local\.settings|token)\.(json|ya?ml|toml|ini|txt)$/,
  /(service[-_]?account|client_secret|adminsdk).*\.json$/,
  /^id_(rsa|dsa|ecdsa|ed25519)$|\.(pem|key|p8|p12|pfx|jks|keystore|tfvars|tfstate(\.backup)?)$/,
];
const TEMPLATE = /[._-](example|sample|template|dist)\b|^(example|sample)\.|\.([cm]?[jt]sx?|py)$/;

/** `.git` holds a token in many CI checkouts, and the history holds whatever was once committed. */
const SECRET_FOLDERS = /^\.(git|ssh|aws|azure|gnupg|kube|docker|terraform|vercel|netlify|secrets?|envs?)$/;

/** Published packages: large, public, and in need of their own certificate bundles. */
const INSTALLED = new Set(['node_modules', 'site-packages', 'dist-packages']);

function isSecret(entry: Dirent, file: string): boolean {
  const name = entry.name.toLowerCase();
  // `.env` is also a common name for a virtual environment.
  if (entry.isDirectory()) return SECRET_FOLDERS.test(name) && !existsSync(path.join(file, 'pyvenv.cfg'));
  // A read-only mount does not stop a connection to a socket, or a write to a pipe.
  if (entry.isSocket() || entry.isFIFO()) return true;
  return SECRET_FILES.some((pattern) => pattern.test(name)) && !TEMPLATE.test(name);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // What this user cannot list, the child cannot either.
    return [];
  }
}

/** The real paths of the credentials under `folder`, known by their names. */
export function findSecrets(folder: string): ViewEntry[] {
  return entriesOf(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (isSecret(entry, file)) {
      return existsSync(file) ? [{ path: realpathSync(file), folder: statSync(file).isDirectory() }] : [];
    }
    return entry.isDirectory() && !INSTALLED.has(entry.name) ? findSecrets(file) : [];
  });
}
