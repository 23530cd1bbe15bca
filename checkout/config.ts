// Reads and edits the repository's `headwater.yaml`.
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Document } from 'yaml';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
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

async function parseConfig(text: string, file: string): Promise<RepositoryConfig> {
  const [{ load, CORE_SCHEMA, FAILSAFE_SCHEMA }, { repositoryConfigSchema }, { parseInput }] = await Promise.all([
    import('js-yaml'),
    import('../schema/repository-config.ts'),
    import('../platform/validate.ts'),
  ]);
  const read = (schema: typeof CORE_SCHEMA) => {
    try {
      return load(text, { schema }) ?? {};
    } catch (cause) {
      throw new HeadwaterError('input', `Cannot read ${file}: ${messageOf(cause).split('\n')[0]}.`, { cause });
    }
  };
  // A version such as `1.10`, or an id such as `12e456`, must stay text. Only an entry point's values are typed.
  const settings = read(FAILSAFE_SCHEMA);
  if (typeof settings !== 'object' || Array.isArray(settings))
    return parseInput(repositoryConfigSchema, settings, file);
  const typed: { entryPoints?: unknown } = 'entryPoints' in settings ? read(CORE_SCHEMA) : {};
  // A key with nothing under it, as is left when the last snooze is deleted, is no key.
  const given = Object.entries({ ...settings, entryPoints: typed.entryPoints }).filter(([, value]) => value != null);
  return parseInput(repositoryConfigSchema, Object.fromEntries(given), file);
}

/** Empty when the repository has none. */
export async function readRepositoryConfig(dir: string): Promise<RepositoryConfig> {
  const file = path.join(dir, CONFIG_FILE);
  const bytes = await readConfigFile(file);
  return bytes ? parseConfig(decodeText(bytes), file) : {};
}

/** Changes the file, or makes it, and keeps its comments, its other keys and its line endings. */
export async function editRepositoryConfig(dir: string, edit: (document: Document) => void): Promise<void> {
  const file = path.join(dir, CONFIG_FILE);
  const before = decodeText((await readConfigFile(file)) ?? Buffer.alloc(0));
  const { isScalar, parseDocument } = await import('yaml');
  const document = parseDocument(before.replace(/\r\n?/g, '\n'), { schema: 'failsafe' });
  // A document with nothing after its `---` is an empty scalar, which takes no keys.
  if (isScalar(document.contents)) document.contents = null;
  const write = () => document.toString({ lineWidth: 0, indentSeq: !/^- /m.test(before) });
  const unedited = before.trim() && document.contents ? write() : '';
  edit(document);
  const after = write();
  if (after === unedited) return;
  await parseConfig(after, file);
  await writeFile(file, after.replaceAll('\n', /\r\n?/.exec(before)?.[0] ?? '\n'));
}
