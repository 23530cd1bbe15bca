/** Enough to keep a core busy, and few enough to reuse connections. */
const AT_ONCE = 128;
/** After this, a request is only waiting for its receiver, and its place goes to the next. */
const PROMPT_MS = 20;

export interface Pacer {
  /** A task must not reject. */
  add(tasks: (() => Promise<void>)[]): void;
  /** How many have not been started. */
  waiting(): number;
  /** Starts no more. */
  stop(): void;
}

/** Runs tasks in order, a bounded number at a time, but does not count the slow ones: so they delay no other. */
export function createPacer(): Pacer {
  const queue: (() => Promise<void>)[] = [];
  /** In the order in which they started. */
  const prompt = new Set<{ startedAt: number }>();
  let timer: NodeJS.Timeout | undefined;

  function fill(): void {
    while (prompt.size < AT_ONCE) {
      const task = queue.shift();
      if (!task) return;
      const place = { startedAt: performance.now() };
      prompt.add(place);
      void task().then(() => {
        if (prompt.delete(place)) fill();
      });
    }
    timer ??= setTimeout(passOverSlow, PROMPT_MS / 2);
  }

  function passOverSlow(): void {
    timer = undefined;
    const cutoff = performance.now() - PROMPT_MS;
    for (const place of prompt) if (place.startedAt <= cutoff) prompt.delete(place);
    fill();
  }

  return {
    add(tasks) {
      queue.push(...tasks);
      fill();
    },
    waiting: () => queue.length,
    stop() {
      queue.length = 0;
      clearTimeout(timer);
    },
  };
}
