import type { Claim } from '../store/notify/claims.ts';
import { MESSAGE_FORMATS } from './formats/formats.ts';

type Addressed = Pick<Claim, 'webhookId' | 'format'>;

/** Counts this process's deliveries to each webhook, so that one with a backlog takes no more than its share. */
export function createLanes() {
  const counts = new Map<string, number>();
  const full = new Set<string>();

  return {
    full: () => [...full],

    /** Those of these deliveries that there is room for. */
    fitting<Due extends Addressed>(due: Due[]): Due[] {
      const added = new Map<string, number>();
      return due.filter(({ webhookId, format }) => {
        const place = (added.get(webhookId) ?? counts.get(webhookId) ?? 0) + 1;
        added.set(webhookId, place);
        return place <= MESSAGE_FORMATS[format].atOnce;
      });
    },

    enter({ webhookId, format }: Addressed): void {
      const count = (counts.get(webhookId) ?? 0) + 1;
      counts.set(webhookId, count);
      if (count >= MESSAGE_FORMATS[format].atOnce) full.add(webhookId);
    },

    /** Gives whether the lane was full, so that more may be waiting for it. */
    leave({ webhookId }: Addressed): boolean {
      const count = (counts.get(webhookId) ?? 0) - 1;
      if (count > 0) counts.set(webhookId, count);
      else counts.delete(webhookId);
      return full.delete(webhookId);
    },
  };
}
