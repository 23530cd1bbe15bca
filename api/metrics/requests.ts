import { Counter, Histogram, type Registry } from 'prom-client';

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

export interface RequestMetrics {
  /** Gives the function that records one answer of the route. A route is named by its pattern, so there are few. */
  route(route: string): (status: number, milliseconds: number | undefined) => void;
}

export function requestMetrics(registry: Registry): RequestMetrics {
  const answers = new Counter({
    name: 'headwater_http_requests_total',
    help: 'API requests answered by this process.',
    labelNames: ['route', 'status'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'headwater_http_request_duration_seconds',
    help: 'Time to answer an API request, long polls aside.',
    labelNames: ['route'],
    buckets: BUCKETS,
    registers: [registry],
  });
  return {
    route: (route) => (status, milliseconds) => {
      answers.inc({ route, status });
      if (milliseconds !== undefined) durations.observe({ route }, milliseconds / 1000);
    },
  };
}
