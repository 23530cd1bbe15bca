export const TOPICS = ['feed', 'jobs', 'access', 'deliveries', 'findings', 'fleet'] as const;
export type SignalTopic = (typeof TOPICS)[number];

/** Hints that something changed. One may come when nothing did, so listeners look for themselves. */
export class Signals {
  readonly #listeners = new Set<{ topic: SignalTopic; listener: () => void }>();

  /** Gives the function that stops listening. */
  on(topic: SignalTopic, listener: () => void): () => void {
    const entry = { topic, listener };
    this.#listeners.add(entry);
    return () => this.#listeners.delete(entry);
  }

  emit(topics: Iterable<string>): void {
    const emitted = new Set(topics);
    for (const { topic, listener } of this.#listeners) if (emitted.has(topic)) listener();
  }
}

/** Gives what `load` gave, until one of the topics is signalled. A failure is not kept. */
export function keptUntilSignal<Value>(
  signals: Pick<Signals, 'on'>,
  topics: readonly SignalTopic[],
  load: () => Promise<Value>,
): () => Promise<Value> {
  let kept: Promise<Value> | undefined;
  const forget = () => {
    kept = undefined;
  };
  for (const topic of topics) signals.on(topic, forget);
  return () => {
    kept ??= load().catch((error) => {
      forget();
      throw error;
    });
    return kept;
  };
}
