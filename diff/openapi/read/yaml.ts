import yaml from 'js-yaml';
import { duplicateKeyWarning } from './duplicates.ts';
import { LIMITS, TOO_DEEP } from './limits.ts';

const { types } = yaml as unknown as {
  types: Record<'null' | 'bool' | 'merge' | 'int' | 'float' | 'timestamp' | 'binary', yaml.Type>;
};

/** A number only where nothing is lost by it: `1.10` and `007` stay text, as their author wrote them. */
const exactNumber = new yaml.Type('!number', {
  kind: 'scalar',
  resolve: (text: string | null) => text !== null && text.charCodeAt(0) <= 57 && String(Number(text)) === text,
  construct: Number,
});

const schema = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [types.null, types.bool, exactNumber, types.merge],
  explicit: [types.int, types.float, types.timestamp, types.binary],
});

const options = { schema, maxDepth: LIMITS.nesting + 2, maxTotalMergeKeys: LIMITS.aliased };

/** Throws an error whose message is one line. */
export function parseYaml(text: string): { value: unknown; warning?: string } {
  try {
    return { value: yaml.load(text, options) };
  } catch (error) {
    if (!(error instanceof yaml.YAMLException) || error.reason !== 'duplicated mapping key') throw inOneLine(error);
    const warning = duplicateKeyWarning(error.mark.line + 1);
    return { value: parseKeepingLastKeys(text), warning };
  }
}

function parseKeepingLastKeys(text: string): unknown {
  try {
    return yaml.load(text, { ...options, json: true });
  } catch (error) {
    throw inOneLine(error);
  }
}

function inOneLine(error: unknown): unknown {
  if (!(error instanceof yaml.YAMLException)) return error;
  if (error.reason.includes('maxDepth')) return new RangeError(TOO_DEEP);
  return new Error(error.mark ? `${error.reason} at line ${error.mark.line + 1}` : error.reason, { cause: error });
}
