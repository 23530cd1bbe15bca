import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** Spies on a function of one of Node's modules until the test ends. `vi.mock` would miss source that is loaded already. */
export function spyOnBuiltin(module, name) {
  const spy = vi.spyOn(module, name);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

/** Makes pauses, such as those between a request's attempts, a hundred times shorter until the test ends. */
export function shortenPauses() {
  const { setTimeout: sleep } = timers;
  spyOnBuiltin(timers, 'setTimeout').mockImplementation((milliseconds, ...rest) => sleep(milliseconds / 100, ...rest));
}
