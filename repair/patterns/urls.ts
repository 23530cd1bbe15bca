// The path of an operation that has moved, where the code writes the URL itself. Strings are alike in every language.

import type { Edit } from '../../languages/rewriting/edits.ts';
import { movedPathOf } from '../../verify/payloads/moved.ts';
import type { PlannedSite } from '../../verify/run/plan.ts';

const PLAIN_PATH = /^\/[\w./-]*$/;

function editOf({ change, expression, why }: PlannedSite, text: string): Edit | undefined {
  const moved = movedPathOf(change);
  if (why.origin.kind !== 'http' || !moved || !PLAIN_PATH.test(moved.from) || !PLAIN_PATH.test(moved.to))
    return undefined;
  const { from, to } = moved;
  const pattern = new RegExp(`${from.replaceAll('.', '\\.')}${from.endsWith('/') ? '' : `(?=['"\`?])`}`, 'g');
  // A URL that is made further off than the line above may serve other requests too.
  const line = text.lastIndexOf('\n', expression.start);
  const found = [...text.matchAll(pattern)].map(({ index }) => index);
  const inCall = found.filter((at) => expression.start <= at && at < expression.end);
  const isJustAbove = (at: number) => at < line && !text.slice(at, line).includes('\n');
  const [start, another] = inCall.length > 0 ? inCall : found.filter(isJustAbove);
  return start === undefined || another !== undefined ? undefined : { start, end: start + from.length, text: to };
}

export function rewriteUrls(sites: PlannedSite[], text: string): { edits: Edit[]; sites: PlannedSite[] } {
  const edits = new Map(sites.map((site) => [site, editOf(site, text)]));
  return { edits: [...edits.values()].flatMap((edit) => edit ?? []), sites: sites.filter((site) => edits.get(site)) };
}
