// What this machine keeps for its repositories, outside them: tokens, and what `--exec` has handled.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { askGit } from '../../checkout/identity.ts';
import { sha256 } from '../../platform/hash.ts';
import { decodeText } from '../../text/decode.ts';
import { dataFolder } from '../folders.ts';
import { writeSecretFile } from '../local-server.ts';

export interface StateFile {
  path: string;
  read(): string | undefined;
  write(text: string): Promise<void>;
}

function stateFolder(dir: string): string {
  const fromRoot = path.relative(askGit(dir, 'rev-parse', '--show-toplevel') ?? dir, dataFolder());
  const isInside = fromRoot.split(path.sep)[0] !== '..' && !path.isAbsolute(fromRoot);
  // A token inside the repository would be one `git add` away from being published.
  return path.join(isInside ? dataFolder({}) : dataFolder(), 'repositories');
}

/** Only its user can read it. Its name comes from a hash, as `key` may hold text from the repository. */
export function stateFile(dir: string, kind: 'token' | 'handled', key: string[]): StateFile {
  const file = path.join(stateFolder(dir), `${sha256(JSON.stringify(key)).slice(0, 24)}.${kind}`);
  return {
    path: file,
    read: () => (existsSync(file) ? decodeText(readFileSync(file)).trim() : undefined),
    write: (text) => writeSecretFile(file, `${text}\n`),
  };
}

/** Kept under its server's URL, so that it can be found for that server alone. */
export function tokenFile(dir: string, server: string, subscription: string): StateFile {
  return stateFile(dir, 'token', [server, subscription]);
}
