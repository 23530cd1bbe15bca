// Reports print the start of a spec's id, so the start is taken wherever the id is.

/** An imported spec may have any id, and `acme-v1` is not short for `acme-v10`. */
const START_OF_HASH = /^[\da-f]{6,}$/;

export const namesSpec = (given: string, id: string) =>
  given === id || (START_OF_HASH.test(given) && id.startsWith(given));
