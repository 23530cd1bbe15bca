/** Input past these is refused. Below them, cost grows with the size of the documents. */
export const LIMITS = {
  /** For a document and its parts together. */
  bytes: 128 * 1024 * 1024,
  parts: 5000,
  nesting: 200,
  /** Schemas that one schema may build on through `$ref` and `allOf`, directly or not. */
  bases: 500,
  /** Objects and lists that YAML aliases and merge keys may add to a file. */
  aliased: 1_000_000,
} as const;

export const TOO_DEEP = `it is nested deeper than the limit of ${LIMITS.nesting} levels`;
