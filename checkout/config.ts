// Reads and edits the repository's `headwater.yaml`.

import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Document } from 'yaml';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { replaceFile } from '../platform/replace-file.ts';
import type { RepositoryConfig } from '../schema/repository-config.ts';
import { decodeText } from '../text/decode.ts';

export const CONFIG_FILE = 'headwater.yaml';
const MOST_BYTES = 1024 * 1024;

/** Undefined where there is no such file. */
async function readConfigFile(file: string): Promise<Buffer | undefined> {
  try {
    const facts = await stat(file);
    if (!facts.isFile() || facts.size > MOST_BYTES) throw new Error('it must be a file of at most 1 MiB.');
    return await readFile(file);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new HeadwaterError('input', `Cannot read ${file}: ${messageOf(cause)}`, { cause });
  }
}

async function parseConfig(bytes: Uint8Array, file: string): Promise<RepositoryConfig> {
  const [{ parseSettingsYaml, pastingHint }, { repositoryConfigSchema }, { parseInput }] = await Promise.all([
    import('../text/yaml.ts'),
    import('../schema/repository-config.ts'),
    import('../platform/validate.ts'),
  ]);
  // A version such as `1.10`, or an id such as `12e456`, must stay text. Only an entry point's values are typed.
  const settings = parseSettingsYaml(bytes, file, 'text');
  // With a non-breaking space after its colon, a key is valid YAML, but only text.
  const validate = (value: unknown) => parseInput(repositoryConfigSchema, value, file, pastingHint(decodeText(bytes)));
  if (typeof settings !== 'object' || settings === null || Array.isArray(settings)) return validate(settings);
  const typed: { entryPoints?: unknown } =
    'entryPoints' in settings ? Object(parseSettingsYaml(bytes, file, 'numbers')) : {};
  // A key with nothing under it, as is left when the last snooze is deleted, is no key.
  const given = Object.entries({ ...settings, entryPoints: typed.entryPoints }).filter(([, value]) => value != null);
  return validate(Object.fromEntries(given));
}

/** Empty when the repository has none. */
export async function readRepositoryConfig(dir: string): Promise<RepositoryConfig> {
  const file = path.join(dir, CONFIG_FILE);
  const bytes = await readConfigFile(file);
  return bytes ? parseConfig(bytes, file) : {};
}

/** Changes the file, or makes it, and keeps its comments, its other keys and its line endings. */
export async function editRepositoryConfig(dir: string, edit: (document: Document) => void): Promise<void> {
  const file = path.join(dir, CONFIG_FILE);
  const before = decodeText((await readConfigFile(file)) ?? Buffer.alloc(0));
  const { isScalar, parseDocument } = (await import('yaml')).default;
  const document = parseDocument(before.replace(/\r\n?/g, '\n'), { schema: 'failsafe' });
  // A document with nothing after its `---` is an empty scalar, which takes no keys.
  if (isScalar(document.contents)) document.contents = null;
  const write = () => document.toString({ lineWidth: 0, indentSeq: !/^- /m.test(before) });
  const unedited = before.trim() && document.contents ? write() : '';
  edit(document);
  const after = write();
  if (after === unedited) return;
  if (before.includes('\ufffd'))
    throw new HeadwaterError('input', `${file} has characters that a rewrite would lose. Save it as UTF-8 first.`);
  await parseConfig(Buffer.from(after), file);
  await replaceFile(file, after.replaceAll('\n', /\r\n?/.exec(before)?.[0] ?? '\n')).catch((cause) => {
    throw new HeadwaterError('unavailable', `Cannot write ${file}, which is unchanged: ${messageOf(cause)}.`, {
      cause,
    });
  });
}
