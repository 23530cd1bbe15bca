import { collectDefaultMetrics, Registry } from 'prom-client';
import type { Installation } from '../installation.ts';
import { installationMetrics } from './installation.ts';
import { type RequestMetrics, requestMetrics } from './requests.ts';

export interface Metrics {
  requests: RequestMetrics;
  /** Everything, in Prometheus's text format. It answers even while the database is away. */
  scrape(): Promise<Response>;
}

export function createMetrics({ store }: Pick<Installation, 'store'>): Metrics {
  const registry = new Registry();
  let scraped = false;
  return {
    requests: requestMetrics(registry),
    async scrape() {
      // Node's own metrics sample the event loop all the time, which only a process that is scraped should pay for.
      if (!scraped) collectDefaultMetrics({ register: registry });
      scraped = true;
      const texts = await Promise.all([installationMetrics(store), registry.metrics()]);
      return new Response(texts.join('\n'), { headers: { 'content-type': registry.contentType } });
    },
  };
}
