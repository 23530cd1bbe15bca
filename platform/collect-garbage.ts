import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let collect: (() => void) | undefined;

/**
 * For the moment after most of the heap has become garbage. It is quick then, whereas V8 would wait until the next piece
 * of work had doubled the heap.
 */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc');
    // While the flag is set, V8 refuses the saved bytecode of every file that is loaded.
    setFlagsFromString('--no-expose-gc');
  }
  collect?.();
}
