// Files are left unread until a provider's value reaches them. These are the places where the need runs the other way:
// what such a file exports is used as a member's name, as part of a provider's URL, or in a request.

import { contentOf, join, joinAll, only, UNKNOWN, type Unread, type Value } from '../values/values.ts';
import type { Frame } from './frame.ts';

const MAX_NESTING = 4;
const RE_EXPORT = /export (?:\*|\{[^}]*\} from)|import \*/;

/** Adds what the unread parts of a value turn out to be, where their file is `worthReading` by its text. */
export function settled(frame: Frame, value: Value, worthReading: (text: string) => boolean): Value {
  const { modules, repository } = frame.program;
  const read = (unread: Unread) => {
    const text = repository.text(unread.file);
    if (!worthReading(text) && !RE_EXPORT.test(text)) return UNKNOWN;
    return unread.call ? unread.call() : modules.read(frame, unread);
  };
  return join(value, joinAll(only('unread', value).map(read)));
}

/** The same for the parts of a request, which are completed in place. */
export function settledRequest(frame: Frame, value: Value, depth = 0): Value {
  if (depth > MAX_NESTING) return value;
  const whole = settled(frame, value, (text) => frame.program.contracts.mentionsSent(text));
  const inner = (part: Value) => settledRequest(frame, part, depth + 1);
  for (const atom of whole) {
    if (atom.kind === 'list') atom.items = atom.items.map(inner);
    if (atom.kind !== 'struct' || atom.self || atom.isModule) continue;
    atom.spreads = inner(atom.spreads);
    for (const cell of atom.fields.values()) cell.value = inner(contentOf(cell));
  }
  return whole;
}
