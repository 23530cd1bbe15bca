import { HeadwaterError } from '../platform/errors.ts';

/** For probes and scrapes, whose callers give up sooner than a query to a silent database does. */
export function answeredWithin<Answer>(milliseconds: number, query: Promise<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new HeadwaterError('unavailable', 'The database is not answering.'));
    const timer = setTimeout(late, milliseconds);
    query.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
