// Tells the kind of an effect from the words of its call. It labels results, and never decides what is a site.
import { effectPattern } from '../../libraries/lookup.ts';
import type { SinkKind } from '../site.ts';

/** The words that any code uses. Libraries add their own. */
const WORDS: [SinkKind, RegExp][] = [
  ['response', /(?:^|\.)(?:\w*Response(?:\.\w+)?|json|render\w*|redirect)$|^(?:res|response)\./],
  ['email', /mail|smtp/i],
  ['queue', /queue|pubsub|\.(?:publish\w*|emit)$/i],
  ['http', /fetch/i],
  ['database', /sql|\bdb\b|repo|\.(?:insert|upsert|update|save|findOne|execute|query)\w*(?:\.|$)/i],
];
const SINKS = WORDS.map(([kind, words]) => [kind, effectPattern(kind, words)] as const);

/** `names` are those that lead to the function. */
export function sinkKindOf(names: string): SinkKind | undefined {
  return SINKS.find(([, pattern]) => pattern.test(names))?.[0];
}
