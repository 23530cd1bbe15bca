import type { GitHubApp } from '../../net/github/app.ts';
import type { Claim } from '../../store/notify/claims.ts';
import type { Store } from '../../store/store.ts';

interface FormatContext {
  /** What links start with. */
  publicUrl: string;
  now: Date;
  store: Store;
  github?: GitHubApp;
}

interface Posting {
  /** Default: the webhook's own. */
  url?: string;
  /** A configured server, which may be private. */
  trustOrigin?: string;
  /** JSON. */
  body: string;
  headers?: Record<string, string>;
}

/** How one kind of receiver is spoken to. */
export interface MessageFormat {
  /** Called for each attempt. A `HeadwaterError` that it throws is shown in the log as a failed attempt. */
  request(claim: Claim, context: FormatContext): Posting | Promise<Posting>;
  /** The most requests that one webhook gets from a process at a time. */
  atOnce: number;
  /** The rest that it gets after each. */
  pauseMs?: number;
  /** Statuses besides 410 by which the receiver says that the webhook is gone for good. */
  gone?: number[];
  /** The wait that the body of a 429 asks for. */
  waitIn?(text: string): number | undefined;
}
