import type { ReadKey } from '../schema/resources/webhooks.ts';

export const ATOM_PATH = '/v1/feed.atom';
export const CALENDAR_PATH = '/v1/sunsets.ics';

export const PAGES = { queue: '/', sources: '/sources', webhooks: '/webhooks', fleet: '/fleet', findings: '/findings' };
export const specPage = (id: string) => `/specs/${id}`;

export function readKeyLinks(publicUrl: string, key: string): ReadKey {
  return {
    key,
    atomUrl: `${publicUrl}${ATOM_PATH}?key=${key}`,
    calendarUrl: `${publicUrl}${CALENDAR_PATH}?key=${key}`,
  };
}
