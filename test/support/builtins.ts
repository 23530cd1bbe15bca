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

/** Makes the loops that start from now on, such as a service's, look for work ten times as often. */
export function shortenPolls() {
  const { setInterval: repeat } = globalThis;
  spyOnBuiltin(globalThis, 'setInterval').mockImplementation((step, milliseconds, ...rest) =>
    repeat(step, milliseconds / 10, ...rest),
  );
}
