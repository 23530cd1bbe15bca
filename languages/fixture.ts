// The small application that each language brings to the contract suite, `test/languages/contract.test.ts`.

/**
 * The application uses release 1.2.0 of the SDK of a provider named Acme, and asks for the model `acme-large`.
 * A comment in it has a quoted `acme-small` and an import of `retired`.
 */
export interface LanguageFixture {
  /** The SDK, as the catalog would list it. */
  sdk: { name: string; module?: string };
  /** Manifests and lockfiles, by path. The manifest that names the SDK comes first. */
  manifests: Record<string, string>;
  /** Code, by path. The first file imports the SDK and has the strings and the comment. */
  code: Record<string, string>;
  /** The path of a test. */
  testFile: string;
  /** For a language with `reading`. */
  reading?: {
    /** The one line that reads `renews_at` from what `leases.retrieve` gives. It is in a function `renewal(id)`. */
    site: { file: string; line: number };
    /** Text that does not parse. */
    invalid: string;
  };
}
