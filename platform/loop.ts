export interface Loop {
  /** Runs the step now, or again as soon as it ends. */
  wake(): void;
  /** Resolves once the step is no longer running. */
  stop(): Promise<void>;
}

/** Runs `step` every `intervalMs`, and when woken, but never twice at a time. A failed step ends nothing. */
export function startLoop(step: () => Promise<unknown>, intervalMs: number, onError: (error: unknown) => void): Loop {
  let running: Promise<void> | undefined;
  let wanted = false;
  let stopped = false;

  async function run(): Promise<void> {
    while (wanted && !stopped) {
      // Lets waiting requests in, and gathers a burst of wake-ups into one step.
      await new Promise(setImmediate);
      wanted = false;
      await step().catch(onError);
    }
    running = undefined;
  }

  function wake(): void {
    wanted = true;
    if (!stopped) running ??= run();
  }

  const timer = setInterval(wake, intervalMs);
  return {
    wake,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}
