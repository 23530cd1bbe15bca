import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: (() => void) | undefined;

/**
 * For the moment after most of the heap has become garbage. It is quick then, whereas V8 would wait until the next piece
 * of work had doubled the heap.
 */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc');
  collect?.();
}
