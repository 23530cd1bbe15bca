import { HeadwaterError } from '../platform/errors.ts';
import type { Page } from '../schema/resources/fields.ts';
import { decodeText } from '../text/decode.ts';

/** An opaque place in the named list. */
export function encodeCursor(list: string, place: number | string): string {
  return Buffer.from(`${list}:${place}`).toString('base64url');
}

function badCursor(list: string): HeadwaterError {
  const advice = 'Pass a cursor exactly as it was returned, or none to start at the beginning.';
  return new HeadwaterError('input', `The cursor is not one that the ${list} gave out. ${advice}`);
}

/** Undefined for no cursor, or an empty one. */
export function decodeCursor(list: string, cursor: string | undefined): string | undefined {
  if (!cursor) return undefined;
  const place = decodeText(Buffer.from(cursor, 'base64url')).slice(list.length + 1);
  if (encodeCursor(list, place) !== cursor) throw badCursor(list);
  return place;
}

export function decodePosition(list: string, cursor: string | undefined): number | undefined {
  const place = decodeCursor(list, cursor);
  if (place === undefined) return undefined;
  if (!/^\d{1,15}$/.test(place)) throw badCursor(list);
  return Number(place);
}

/** The first `size` of `rows`, with a cursor if any are left. Query for one row more than the page holds. */
export function firstPage<Row>(
  list: string,
  rows: Row[],
  size: number,
  placeOf: (row: Row) => number | string,
): Page<Row> {
  const items = rows.slice(0, size);
  const last = items.at(-1);
  return { items, cursor: last && rows.length > size ? encodeCursor(list, placeOf(last)) : null };
}
