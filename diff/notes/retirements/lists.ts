// The shapes of a list in a notice: which block governs which, and what an entry of one looks like.
import type { NotesBlock } from '../model/notes.ts';
import type { EndNotice } from './claims.ts';

/** "[Removed]", "Deprecated:" or "SUNSET" before an entry. */
const STATUS_TAG = /^\W{0,3}(?:\[(\w+)\]|\((\w+)\)|(\w+)(?: notice| announcement)?(?::| [-–—])|([A-Z]{6,}) )/;

/** An item that is a name, perhaps with a label before it or a remark after it, and not a sentence about something else. */
export function isBareName(shape: string): boolean {
  const after = /^(?:[^§¢.]{0,60}(?:[:()–—]| -) ?|\W{0,4}|the )§(.*)/.exec(shape)?.[1];
  return after !== undefined && !/^(?: \w+)? (?:is|are|now|has|have|can|will|supports?|returns?)\b/.test(after);
}

export function statusTagOf(text: string): EndNotice | undefined {
  const word = STATUS_TAG.exec(text)?.slice(1).find(Boolean) ?? '';
  if (/^(?:removed|retired|sunset|discontinued|shutdown)$/i.test(word)) return { says: 'shutdown', done: true };
  return /^deprecat(?:ed|ion)$/i.test(word) ? { says: 'deprecation', done: true } : undefined;
}

/** A heading governs up to the next of its rank, a lead-in the list after it, and an item what is nested in it. */
export function governsBlock(governor: NotesBlock, block: NotesBlock): boolean {
  if (governor.kind === 'item') return block.depth > governor.depth;
  if (governor.depth !== block.depth) return block.depth > governor.depth;
  if (governor.kind === 'heading') return block.kind !== 'heading' || (block.level ?? 0) > (governor.level ?? 0);
  return block.kind === 'item' || block.kind === 'row' || /^`[^`]+`$/.test(block.text);
}
