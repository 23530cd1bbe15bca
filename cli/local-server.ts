// How commands on the server's own machine find it: a file that only its user can read, with a token for this run alone.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../text/decode.ts';
import { dataFolder } from './folders.ts';

export interface LocalServer {
  url: string;
  token: string;
}

const recordFile = () => path.join(dataFolder(), 'server.json');

/** Writes a file that only this user can read, whole or not at all. */
export function writeSecretFile(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const unfinished = `${file}.${process.pid}.tmp`;
  writeFileSync(unfinished, text, { mode: 0o600, flush: true });
  renameSync(unfinished, file);
}

export function findLocalServer(): LocalServer | undefined {
  return existsSync(recordFile()) ? JSON.parse(decodeText(readFileSync(recordFile()))) : undefined;
}

/** Gives the function that removes the record, unless a later server has replaced it. */
export function announceLocalServer(server: LocalServer): () => void {
  writeSecretFile(recordFile(), JSON.stringify(server));
  return () => {
    if (findLocalServer()?.token === server.token) rmSync(recordFile());
  };
}
