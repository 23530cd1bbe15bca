/**
 * One set of feed positions that is filled again for each repository. A large fleet has cleared millions of drafts in
 * all, and a `Set` for each repository would take ten times as long.
 */
export class PositionSet {
  #fillings = new Uint32Array(0);
  #filling = 0;

  /** Forgets what it held. */
  fill(positions: readonly number[]): void {
    this.#filling += 1;
    for (const position of positions) {
      if (position >= this.#fillings.length) {
        const larger = new Uint32Array(position * 2 + 1);
        larger.set(this.#fillings);
        this.#fillings = larger;
      }
      this.#fillings[position] = this.#filling;
    }
  }

  has(position: number): boolean {
    return this.#fillings[position] === this.#filling;
  }
}
