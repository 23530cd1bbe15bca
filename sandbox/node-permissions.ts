import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Backend, ViewEntry } from './backend.ts';
import { isWithin } from './view.ts';

const flags = process.allowedNodeEnvironmentFlags;

/** The model can only allow, so a folder with a secret in it is allowed entry by entry. */
function allowedPaths(entry: ViewEntry, hidden: ViewEntry[]): string[] {
  const secrets = hidden.filter((secret) => isWithin(secret.path, entry.path));
  if (secrets.length === 0) return [entry.path];
  if (secrets.some((secret) => secret.path === entry.path)) return [];
  return readdirSync(entry.path, { withFileTypes: true })
    .filter((child) => !child.isSymbolicLink())
    .flatMap((child) =>
      allowedPaths({ path: path.join(entry.path, child.name), folder: child.isDirectory() }, secrets),
    );
}

export const nodePermissions: Backend = {
  isolation: {
    name: 'node-permissions',
    description: "Node's permission model",
    files: true,
    // Node 25 is the first whose model covers the network.
    network: flags.has('--allow-net'),
    operatingSystem: false,
  },
  supports: (runtime) => runtime === 'node',
  wrap({ argv: [node = process.execPath, ...args], view, workspace }) {
    const scratch = path.join(workspace, 'scratch');
    const readable = view.shared.flatMap((entry) => allowedPaths(entry, view.hidden));
    const writable = view.shared.filter((entry) => entry.writable).map((entry) => entry.path);
    const options = [
      flags.has('--permission') ? '--permission' : '--experimental-permission',
      '--disable-warning=ExperimentalWarning',
      ...[...readable, scratch].map((file) => `--allow-fs-read=${file}`),
      ...[...writable, scratch].map((file) => `--allow-fs-write=${file}`),
    ];
    return [node, ...options, ...args];
  },
};
