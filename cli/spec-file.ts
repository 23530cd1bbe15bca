import { type ChangeSpec, changeSpecSchema } from '../schema/changespec.ts';
import { HeadwaterError, messageOf } from '../schema/errors.ts';
import { parseInput } from '../schema/parse.ts';
import { decodeText } from '../schema/text.ts';
import { readUserFile } from './files.ts';

export async function readJsonFile(file: string): Promise<unknown> {
  const text = decodeText(await readUserFile(file));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new HeadwaterError('input', `${file} is not JSON in UTF-8: ${messageOf(cause)}`, { cause });
  }
}

export async function readSpecFile(file: string): Promise<ChangeSpec> {
  return parseInput(changeSpecSchema, await readJsonFile(file), `The ChangeSpec in ${file}`);
}
