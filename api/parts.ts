import type { FixedAdmin } from './auth.ts';
import type { Installation } from './installation.ts';
import type { Metrics } from './metrics/metrics.ts';

/** What routes are made from. */
export interface AppParts extends Installation {
  /** `HEADWATER_PUBLIC_URL`, or else the URL that the server listens on. */
  publicUrl: string;
  admins: readonly FixedAdmin[];
  /** Aborts when the server begins to shut down, which ends long polls. */
  closing: AbortSignal;
  metrics: Metrics;
}
