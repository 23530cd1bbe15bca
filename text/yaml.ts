// Reads the YAML that people write as settings: `headwater.yaml`, provider files and the file of `apply`.
import yaml from 'js-yaml';
import { HeadwaterError, messageOf } from '../platform/errors.ts';
import { decodeText } from './decode.ts';

const { types } = yaml as unknown as { types: Record<'null' | 'bool' | 'merge', yaml.Type> };

/** What an unquoted value may become. None has dates, so an API version such as `2025-03-31` is always text. */
const SCALARS = {
  text: yaml.FAILSAFE_SCHEMA,
  /** No numbers, so that a version such as `1.10` stays what its author typed. */
  booleans: yaml.FAILSAFE_SCHEMA.extend({ implicit: [types.null, types.bool, types.merge] }),
  numbers: yaml.CORE_SCHEMA,
};

/** Aliases may add about this many characters. */
const MOST_ALIASED = 4 * 1024 * 1024;
/** What each value counts for, besides its text. */
const VALUE_SIZE = 8;

/** Aliases can make a small file circular or vast, which costs nothing until something walks it. */
function requireSizeWithin(root: unknown, limit: number): void {
  let size = 0;
  for (const waiting = [root]; waiting.length > 0; ) {
    const holder = waiting.pop();
    if (typeof holder !== 'object' || holder === null) continue;
    for (const [key, value] of Object.entries(holder)) {
      size += VALUE_SIZE + key.length + (typeof value === 'string' ? value.length : 0);
      if (size > limit) throw new Error('its aliases are circular, or expand to too many values');
      waiting.push(value);
    }
  }
}

/** What copying from a web page leaves in a file, and the parser's own message does not name. */
export function pastingHint(text: string): string {
  if (/^```/m.test(text)) return ' Remove the Markdown fence (```) around it.';
  const line = text.split('\n').findIndex((each) => /(?:^ *|[:-])\u00a0/.test(each)) + 1;
  return line > 0 ? ` Line ${line} has a non-breaking space: type an ordinary one.` : '';
}

/** An empty file is an empty object. */
export function parseSettingsYaml(
  bytes: Uint8Array,
  file: string,
  scalars: keyof typeof SCALARS = 'booleans',
): unknown {
  const text = decodeText(bytes);
  try {
    const settings = yaml.load(text, { schema: SCALARS[scalars] }) ?? {};
    requireSizeWithin(settings, bytes.length * VALUE_SIZE + MOST_ALIASED);
    return settings;
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot read ${file}: ${messageOf(cause).split('\n')[0]}.${pastingHint(text)}`, {
      cause,
    });
  }
}
