// What a source kind implements, and what the watcher gives it in return.
import type { z } from 'zod';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { Upstreams } from '../net/upstreams.ts';
import type { Citation } from '../schema/changespec.ts';
import type { Provider } from '../schema/provider.ts';
import type { SourceIdentity, SourceStep } from '../specs/draft.ts';

/** The exports of a collector's `compute.ts`. Arguments and results must survive a structured clone. */
export type Tasks = Record<string, (...args: never[]) => unknown>;

export type Compute<T extends Tasks> = <Name extends keyof T & string>(
  name: Name,
  ...args: Parameters<T[Name]>
) => Promise<Awaited<ReturnType<T[Name]>>>;

/** The default export of `collectors/KIND/collector.ts`. */
export interface Collector<Options = unknown, State = unknown, T extends Tasks = Tasks> {
  /** Checks a location and gives its canonical spelling. */
  location: z.ZodType<string>;
  /** Checks a source's `options`, which are `{}` when it has none. */
  options: z.ZodType<Options>;
  /** Checks a source's `since`, where not every text can be one. */
  since?: z.ZodType<string>;
  /**
   * Present if the source's address can change. Gives the state without what holds only at the old address: a new
   * server might answer "not modified" to the old one's validators.
   */
  moved?(state: State): State;
  /**
   * Present if a new source may start from the state of the provider's failing or removed source of this kind. The two
   * may be unrelated, so the first capture must find that out, and then start afresh.
   */
  inherited?(state: State): State;
  /** Captures the source once. Throwing records a failed capture: committed work stays, and the job is retried. */
  collect(context: CollectContext<Options, State, T>): Promise<void>;
  /** Stands in for `collect` in a command that reads the source just once, and must take its word for all there is. */
  collectOnce?(context: CollectContext<Options, State, T>): Promise<void>;
}

export interface CollectContext<Options, State, T extends Tasks> {
  source: SourceIdentity & {
    options: Options;
    /** Every release after this version is drafted. */
    since: string | null;
    /** Versions that repositories have installed. Each is bridged to the present, major by major if far behind. */
    installed: string[];
  };
  /** What the last commit stored; null before the first. */
  state: State | null;
  /** What the catalog knows of the source's provider. */
  provider(): Promise<Provider | undefined>;
  upstreams: Upstreams;
  /** For reading earlier captures. */
  artifacts: Pick<ArtifactStore, 'get'>;
  /** Aborts at shutdown, or when the lease is lost. */
  signal: AbortSignal;
  now(): Date;
  /** Stores bytes durably and records where they came from. */
  capture(
    bytes: Uint8Array,
    origin: { url: string; charset?: string; etag?: string; lastModified?: string },
  ): Promise<Citation>;
  /** Runs a parser or a differ from `compute.ts` off the event loop, under time and memory limits. */
  compute: Compute<T>;
  /** Stores drafts, and the state with the last few of them. Commit after each step, so that a crash repeats little. */
  commit(progress: Progress<State>): Promise<void>;
  /** Tells whoever is watching what is being done, as in "comparing 17.7.0 with 18.0.0". */
  report(message: string): void;
}

export interface Progress<State> {
  /** Plain JSON. */
  state: State;
  /** Hashes of the artifacts that `state` needs. Retention keeps them. */
  baseline?: string[];
  /** A step that was drafted before becomes a new revision if its content differs, and is otherwise ignored. */
  steps?: SourceStep[];
  /** Captures again after this many seconds, ahead of the schedule, as when a revision awaits confirmation. */
  recheckIn?: number;
}
