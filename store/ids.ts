import { randomBytes } from 'node:crypto';
import { HeadwaterError } from '../platform/errors.ts';

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString('hex')}`;
}

export const noSuchSubscription = (id: string) =>
  new HeadwaterError('not-found', `There is no subscription with the id ${id}.`);
