// Which requests an SDK sends for a call is its own business: a release may move from /v1 to /v2, or ask twice.
// What the application gave it must still be sent.
import type { Effect, Recorded } from '../../languages/protocol.ts';
import type { Difference } from '../../schema/report.ts';
import { describeValue } from './describe.ts';

export interface Happened extends Effect {
  /** What a request was answered with. */
  status?: number;
  /** The SDK's method that sent a request, and its arguments. */
  call?: { via: string[]; given: Recorded[] };
}

/** A URL that an SDK built from a value that it was not given. */
const HOLE = /\/(undefined|null|\[object|%5Bobject)|(?<!:)\/\//;

function textsIn(value: Recorded): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null && !('$' in value) ? Object.values(value).flatMap(textsIn) : [];
}

function byCall(effects: Happened[]): Map<string, Happened[]> {
  const groups = new Map<string, Happened[]>();
  for (const effect of effects.filter(({ call }) => call)) {
    const key = JSON.stringify(effect.call);
    groups.set(key, [...(groups.get(key) ?? []), effect]);
  }
  return groups;
}

function sends(requests: Happened[], text: string): boolean {
  return requests.some(({ name, arguments: values }) =>
    [name, ...textsIn(values)].some((sent) => sent.includes(text) || sent.includes(encodeURIComponent(text))),
  );
}

/** Sets aside the requests of each call that had the same arguments on both sides, and went to other URLs. */
export function withoutSdkMoves(old: Happened[], next: Happened[]) {
  const moved = new Set<Happened>();
  const lost: Difference[] = [];
  const nextByCall = byCall(next);
  for (const [key, before] of byCall(old)) {
    const after = nextByCall.get(key) ?? [];
    const hasMoved = after.some(({ name }) => !before.some((other) => other.name === name));
    if (!hasMoved || after.some(({ name, status = 0 }) => status >= 400 || HOLE.test(name))) continue;
    for (const request of [...before, ...after]) moved.add(request);
    const { via = [], given = [] } = before[0]?.call ?? {};
    for (const text of textsIn(given).filter((text) => sends(before, text) && !sends(after, text))) {
      const where = `what ${via.join('.')} sends`;
      lost.push({ kind: 'value-lost', mechanical: true, where, old: describeValue(text), new: 'absent' });
    }
  }
  const others = (effects: Happened[]) => effects.filter((effect) => !moved.has(effect));
  return { old: others(old), next: others(next), lost };
}
