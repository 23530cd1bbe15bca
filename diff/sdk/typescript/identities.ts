// In each instance of `Cursor<T>`, the checker gives `map<U>(): Cursor<U[]>` a new copy of `U`, which makes one more
// instance, and so on without end. Types that read the same therefore have one identity.
import type { Type } from 'typescript';
import type { TypeRef } from '../../../schema/type-graph.ts';

export class Identities {
  readonly #numbers = new Map<unknown, number>();
  readonly #contents = new Map<object, number>();

  constructor(private readonly read: (type: Type) => TypeRef) {}

  /** With the symbol and the flags, since a generic can tell `void` from `null`, or a promise from its value. */
  of(types: readonly Type[]): string {
    return types.map((type) => [this.#contentOf(this.read(type)), this.#numberOf(type.symbol), type.flags]).join();
  }

  #numberOf(key: unknown): number {
    return this.#numbers.get(key) ?? this.#numbers.set(key, this.#numbers.size).size - 1;
  }

  /** One number for all values of the same content. A part that is shared is walked once. */
  #contentOf(value: unknown): number {
    if (typeof value !== 'object' || value === null) return this.#numberOf(value);
    let number = this.#contents.get(value);
    if (number === undefined) {
      number = this.#numberOf(JSON.stringify(Object.entries(value).map(([key, part]) => [key, this.#contentOf(part)])));
      this.#contents.set(value, number);
    }
    return number;
  }
}
