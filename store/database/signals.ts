export const TOPICS = ['feed', 'jobs', 'access', 'deliveries', 'findings'] as const;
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
