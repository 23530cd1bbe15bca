import { REVIEWERS } from '../auth.ts';
import type { AppParts } from '../parts.ts';
import { answeredWithin } from '../patience.ts';
import type { Route } from '../route.ts';

const READY_WITHIN_MS = 3000;

/** Their handlers read nothing of the request. */
export function healthRoutes({ store, metrics }: Pick<AppParts, 'store' | 'metrics'>) {
  let asking: Promise<unknown> | undefined;

  /** Requests share one query, so that those without a token cannot crowd the database. */
  function askDatabase(): Promise<unknown> {
    asking ??= store.vitals.ping().finally(() => {
      asking = undefined;
    });
    return answeredWithin(READY_WITHIN_MS, asking);
  }

  return [
    {
      method: 'GET',
      path: '/healthz',
      summary: 'Whether the process is up',
      scopes: 'public',
      handle: async () => Response.json({ status: 'ok' }),
    },
    {
      method: 'GET',
      path: '/readyz',
      summary: 'Whether the process can reach its database. Answers 503 if not',
      scopes: 'public',
      handle: () => askDatabase().then(() => Response.json({ status: 'ready' })),
    },
    {
      method: 'GET',
      path: '/metrics',
      summary: "Metrics, in Prometheus's text format",
      scopes: REVIEWERS,
      handle: () => metrics.scrape(),
    },
  ] satisfies Route[];
}
