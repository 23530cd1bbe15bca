// What a reader learns from one release of an SDK, in any language.
import type { Member, Signature, TypeGraph, TypeRef } from '../../../schema/type-graph.ts';

export interface SdkRelease {
  name: string;
  version: string;
  /** Of the archive. Evidence cites it. */
  sha256: string;
}

/** A release with its archive's bytes. */
export interface PackageArchive extends SdkRelease {
  bytes: Uint8Array;
  companions?: Companion[];
  /** For a spec that was made for one application. With the words that it cites, types are named as in that spec. */
  focus?: { words: string[]; rest: 'outline' | 'full' };
}

/** A dependency that holds some of a release's types. */
interface Companion {
  /** Where npm would install it, as in `node_modules/@acme/core/`. */
  folder: string;
  sha256: string;
  bytes: Uint8Array;
}

/**
 * In `graph`, a class is one named type: its instance members, its static members and its `constructs`. A method is a
 * member whose type has `calls`. Private members are left out. A package of which nothing could be read has no modules.
 */
export interface Surface extends SdkRelease {
  ecosystem: 'npm' | 'pypi';
  graph: TypeGraph;
  /**
   * `FILE:LINE` of the declaration, by the very object in `graph`: a member, a parameter or a named type's definition.
   * Members with one name and one location are one fact, however many types inherit or re-export them.
   */
  locations: Map<Member | TypeRef, string>;
  /** Exports that exist for the compiler alone, such as interfaces. */
  typeOnly?: Set<Member>;
  /** Types that may have more members than were read, as when they inherit from another package. */
  incomplete?: Set<TypeRef>;
  /** By object, the members that were left out for being tagged `@internal` or `@private`. */
  internal?: Map<TypeRef, string[]>;
  /** Calls that are known to send nothing to the provider, as JavaScript's synchronous ones. */
  local?: Set<Signature>;
  /** Whether a call gives a promise. Absent where its type allows both. */
  timing?: Map<Signature, 'async' | 'sync'>;
  /** The members of a class that its instances lack. */
  statics?: Set<Member>;
  /** Members whose types were not read, as the application in focus cannot reach them. */
  outlined?: Set<Member>;
  /** Documented defaults that are plain values, as JSON. */
  defaults?: Map<Member, string>;
  /**
   * Set where the release has no types, and `graph` has only the names that its code exposes.
   * It tells whether a word occurs anywhere in that code.
   */
  codeMentions?: (word: string) => boolean;
  facts: PackageFacts;
  /** Locations in their folders are cited by their own hashes. */
  companions?: Pick<Companion, 'folder' | 'sha256'>[];
  /** Packages that it takes types from, and that were not read. */
  unread?: string[];
  /** What could not be read. */
  warnings: string[];
}

export interface PackageFacts {
  /** The file that states these facts, such as `package.json`. */
  manifest: string;
  /** Version ranges by runtime, as in `{ node: '>=18' }` or `{ python: '>=3.9' }`. */
  engines: Record<string, string>;
  /** How the package can be loaded, where the ecosystem has a choice. */
  formats?: ('import' | 'require')[];
  /** The provider's API version that this release sends by default. */
  apiVersion?: { value: string; location: string };
}
