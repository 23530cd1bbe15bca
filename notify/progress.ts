import type { Delivery } from '../schema/resources/webhooks.ts';

/** A delivery's state as a person is told it. One that waits after a failed attempt is `retrying`. */
export function progressOf({ state, attempts }: Delivery): Delivery['state'] | 'retrying' {
  return state === 'pending' && attempts.at(-1)?.error ? 'retrying' : state;
}
