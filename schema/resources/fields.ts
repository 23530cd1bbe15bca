import { z } from 'zod';

export const time = z.iso.datetime();

/** A name that a person gave, on one line. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must not hold control characters');

export const reason = z.string().trim().min(1).max(2000);

/** A query parameter that is `true` or `false`. */
export const flag = z.stringbool();

export function pageQuery(defaultLimit = 50) {
  return {
    cursor: z.string().optional().describe('From the previous page.'),
    limit: z.coerce.number().int().min(1).max(1000).default(defaultLimit),
  };
}

export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  cursor: string | null;
}

export function pageSchemaOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), cursor: z.string().nullable().describe('Null on the last page.') });
}

export function listSchemaOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item) });
}
