import yaml from 'js-yaml';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { decodeText } from './decode.ts';

const { types } = yaml as unknown as { types: Record<'null' | 'bool' | 'merge', yaml.Type> };

/** No numbers and no dates, so that an unquoted `1.10` or `2025-03-31` stays what its author typed. */
const SETTINGS_SCHEMA = yaml.FAILSAFE_SCHEMA.extend({ implicit: [types.null, types.bool, types.merge] });

/** Reads a settings file that a person wrote. An empty file is an empty object. */
export function parseSettingsYaml(bytes: Uint8Array, file: string): unknown {
  try {
    return yaml.load(decodeText(bytes), { schema: SETTINGS_SCHEMA }) ?? {};
  } catch (cause) {
    throw new HeadwaterError('input', `${file} is not YAML in UTF-8: ${messageOf(cause).split('\n')[0]}.`, { cause });
  }
}
