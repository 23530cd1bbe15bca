/** Why something was refused. The command line and the API each map a kind to their own status. */
export type ErrorKind = 'input' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'unavailable';

/** A failure that a user can act on. Its message names the thing, the cause and the next step. */
export class HeadwaterError extends Error {
  override name = 'HeadwaterError';

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
