import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { parseInput } from '../platform/validate.ts';
import { type ChangeSpec, changeSpecSchema } from '../schema/changespec.ts';
import { isPlainTypeGraph } from '../schema/type-graph-check.ts';
import { decodeText } from '../text/decode.ts';
import { readUserFile } from './files.ts';

export async function readJsonFile(file: string): Promise<unknown> {
  const text = decodeText(await readUserFile(file));
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { pastingHint } = await import('../text/yaml.ts');
    const problem = text.trim() ? messageOf(cause).replace(/\s+/g, ' ') : 'it is empty';
    throw new HeadwaterError('input', `${file} is not JSON: ${problem}.${pastingHint(text)}`, { cause });
  }
}

export async function readSpecFile(file: string): Promise<ChangeSpec> {
  const json = await readJsonFile(file);
  const what = `The ChangeSpec in ${file}`;
  const { reach, ...rest } = Object(json);
  if (!isPlainTypeGraph(reach)) return parseInput(changeSpecSchema, json, what);
  return { ...parseInput(changeSpecSchema, rest, what), reach };
}
