// How commands on the server's own machine find it: a file that only its user can read, with a token for this run alone.
import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { replaceFile } from '../platform/replace-file.ts';
import { decodeText } from '../text/decode.ts';
import { dataFolder } from './folders.ts';

export interface LocalServer {
  url: string;
  token: string;
}

export const localServerFile = () => path.join(dataFolder(), 'server.json');

/** Writes a file that only this user can read. */
export async function writeSecretFile(file: string, text: string): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await replaceFile(file, text, { mode: 0o600 });
}

export function findLocalServer(): LocalServer | undefined {
  const file = localServerFile();
  return existsSync(file) ? JSON.parse(decodeText(readFileSync(file))) : undefined;
}
