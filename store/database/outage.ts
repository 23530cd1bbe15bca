// Tells a database that is away, full or failing from a fault in a query.
import { DrizzleQueryError } from 'drizzle-orm';
import { HeadwaterError } from '../../platform/errors.ts';

const FULL = /^(SQLITE_FULL|53100)$/;
const SQLITE_FAILING = /^SQLITE_(BUSY|CANTOPEN|CORRUPT|FULL|IOERR|NOTADB|READONLY)/;
/** Connection, resource, shutdown and system errors; a standby that cannot write; a transaction that idled too long. */
const POSTGRES_FAILING = /^(08|53|57|58|25006|25P03)/;

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? String(error.code) : '');

/** The message reaches clients, so it gives the cause's code and never its text, which may name hosts. */
export function databaseAway(cause: unknown): HeadwaterError {
  const code = codeOf(cause);
  const message = FULL.test(code)
    ? "The database's disk is full. Free some space, then try again."
    : `The database is not available${code && ` (${code})`}. Try again shortly.`;
  return new HeadwaterError('unavailable', message, { cause });
}

/** An outage as an `unavailable` error, and any other error without drizzle's message, which lists the query's values. */
export function explained(error: unknown): unknown {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  if (!(cause instanceof Error)) return cause;
  const fromPostgres = 'severity' in cause;
  const failing = (fromPostgres ? POSTGRES_FAILING : SQLITE_FAILING).test(codeOf(cause));
  const unanswered = cause !== error && !fromPostgres && cause.name !== 'SqliteError';
  return failing || unanswered ? databaseAway(cause) : cause;
}
