import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { decodeText } from '../../../text/decode.ts';
import { duplicateInJson } from './duplicates.ts';
import { LIMITS } from './limits.ts';
import { type DocumentNode, isDocumentObject } from './node.ts';
import { type FileSurvey, surveyFile } from './survey.ts';

/** A file as it was captured. */
export interface FileBytes {
  /** A part's name, as in its citation. For a root document, what messages call it. */
  name: string;
  bytes: Uint8Array;
  /** As it was declared over HTTP. */
  charset?: string;
}

export interface ParsedFile extends FileSurvey {
  /** What messages call it. */
  label: string;
  root: DocumentNode;
  warnings: string[];
  isYaml: boolean;
  /** Its last line has no line break. */
  endsMidLine: boolean;
  /** It is Swagger 2.0, which has no null, and does not use the extension that makes up for that. */
  isSilentOnNull: boolean;
}

const JSON_START = /^\s*[{[]/;

/** Reads JSON or YAML, or says why it is neither. */
export async function parseFile({ name, bytes, charset }: FileBytes, role: 'document' | 'part'): Promise<ParsedFile> {
  try {
    if (bytes.length > LIMITS.bytes) throw new Error(`it is larger than the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
    const text = decodeText(bytes, charset);
    const { value, warning: ofYaml } = await parseText(text);
    if (!isDocumentObject(value)) throw new Error('it holds plain text, not a JSON or YAML object');
    const isYaml = !JSON_START.test(text);
    const found = surveyFile(value, text.length);
    const warning = isYaml ? ofYaml : duplicateInJson(text, found.keys);
    const file = { name: role === 'part' ? name : '', sha256: sha256(bytes) };
    return {
      label: name,
      root: { value, file, parent: undefined, key: '' },
      warnings: warning ? [`${role === 'part' ? `has a part, ${name}, that ` : ''}${warning}`] : [],
      isYaml,
      endsMidLine: !text.endsWith('\n'),
      isSilentOnNull: 'swagger' in value && !text.includes('nullable'),
      ...found,
    };
  } catch (cause) {
    throw unreadable(name, messageOf(cause), cause);
  }
}

export function unreadable(name: string, reason: string, cause?: unknown): HeadwaterError {
  return new HeadwaterError('input', `Cannot read ${name} as OpenAPI: ${reason}.`, { cause });
}

async function parseText(text: string): Promise<{ value: unknown; warning?: string }> {
  const first = /\S/.exec(text)?.[0];
  if (first === undefined) throw new Error('it is empty');
  if (first === '<') throw new Error('it is an HTML or XML page. Give the address of the raw JSON or YAML file');
  if (text.slice(0, 8).includes('\0')) throw new Error('it is not UTF-8 text. Unpack it, or save it as UTF-8');
  const isJson = JSON_START.test(text);
  const parse = isJson ? (json: string) => ({ value: JSON.parse(json) }) : (await import('./yaml.ts')).parseYaml;
  try {
    return parse(text);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    if (/^\s*\/[/*]/.test(text)) throw new Error('it starts with a comment, which JSON does not allow', { cause });
    const { pastingHint } = await import('../../../text/yaml.ts');
    const problem = `it is truncated or is not valid ${isJson ? 'JSON' : 'YAML'} (${messageOf(cause)}).`;
    throw new Error(`${problem}${pastingHint(text)}`.slice(0, -1), { cause });
  }
}
