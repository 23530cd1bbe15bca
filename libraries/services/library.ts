// Clients of databases, queues, mail and logs, a row each. They are stand-ins, so only their names need to be known.
import type { Library } from '../library.ts';

/** A query gives `{ data, error }`, and `single()` makes its data one row. */
function missingInSupabase(path: string): null | [] | undefined {
  if (/single\(\)!\.data$/i.test(path)) return null;
  return /\.select\(.*\)!\.data$/.test(path) ? [] : undefined;
}

export const SERVICE_CLIENTS: Library[] = [
  { id: 'prisma', effects: { database: /prisma/ } },
  { id: 'supabase', effects: { database: /supabase/ }, whenMissing: missingInSupabase },
  { id: 'knex', effects: { database: /knex/ } },
  { id: 'mongodb', effects: { database: /mongo/ } },
  { id: 'firestore', effects: { database: /firestore/ } },
  { id: 'redis', effects: { database: /redis/ } },
  { id: 'resend', effects: { email: /resend/ } },
  { id: 'sendgrid', effects: { email: /sendgrid/ } },
  { id: 'postmark', effects: { email: /postmark/ } },
  { id: 'qstash', effects: { queue: /qstash/ } },
  { id: 'kafka', effects: { queue: /kafka/ } },
  { id: 'sqs', effects: { queue: /sqs/ } },
  { id: 'inngest', effects: { queue: /inngest/ } },
  { id: 'loggers', ecosystem: 'npm', effects: { log: /(^|[.@/])(pino|winston|bunyan|consola|debug|sentry|chalk)\b/ } },
  { id: 'python-loggers', ecosystem: 'pypi', effects: { log: /(^|[._])(loguru|structlog|sentry_sdk)\b/ } },
];
