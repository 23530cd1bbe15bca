import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { HeadwaterError, messageOf } from '../schema/errors.ts';
import type { RepositoryConfig } from '../schema/repository-config.ts';
import { decodeText } from '../schema/text.ts';

export const CONFIG_FILE = 'headwater.yaml';

/** The repository's `headwater.yaml`; empty when it has none. */
export async function readRepositoryConfig(dir: string): Promise<RepositoryConfig> {
  const file = path.join(dir, CONFIG_FILE);
  let document: unknown;
  try {
    const text = decodeText(await readFile(file));
    const { load, CORE_SCHEMA } = await import('js-yaml');
    // The core schema keeps dates, which API versions look like, as text.
    document = load(text, { schema: CORE_SCHEMA });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return {};
    throw new HeadwaterError('input', `Cannot read ${file}: ${messageOf(cause)}`, { cause });
  }
  const [{ repositoryConfigSchema }, { parseInput }] = await Promise.all([
    import('../schema/repository-config.ts'),
    import('../schema/parse.ts'),
  ]);
  return parseInput(repositoryConfigSchema, document ?? {}, file);
}
