// Changes to a whole setting, where a run gives a reason to try them.
import type { Json } from '../../languages/protocol.ts';
import { DAY, NOW } from '../../languages/world.ts';
import { schemeIn, secretIn } from '../payloads/scheme.ts';
import { endedWell } from '../verdict/differ.ts';
import type { ObservedRun } from './harness.ts';
import type { Plan } from './plan.ts';
import type { Setting } from './setting.ts';

const TIMES = [NOW - 400 * DAY, NOW + DAY / 2, NOW + 400 * DAY];

/** Values of the same kind, on the other side of any threshold that code is likely to have. */
export function contraries(value: Json | undefined): Json[] {
  if (typeof value === 'boolean') return [!value];
  if (typeof value === 'number') return value > 1e9 ? TIMES.map((time) => time / 1000) : [0, 1, 1e8];
  const isTime = typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value);
  return isTime ? TIMES.map((time) => new Date(time).toISOString().slice(0, value.length)) : [];
}

export function variationsOf(plan: Plan, setting: Setting, old: ObservedRun, isFirst: boolean): Setting[] {
  const { outlines, catalog, sites } = plan;
  const hasErred = old.outcome.kind === 'threw' || old.swallowed.length > 0;
  const isHealthy = endedWell(old.outcome) && !hasErred;
  const isTurnedAway = setting.eventType !== undefined && (!isHealthy || old.reached.length === 0);
  const files = isTurnedAway ? old.loaded : [];
  const { signature } = catalog?.webhooks ?? {};
  const secret = secretIn(outlines, files, signature?.secret.prefix);
  const scheme = signature ? undefined : schemeIn(outlines, files);
  const isCamelCase = sites.some(
    ({ change: { target } }) => /^[a-z]+[A-Z]/.test(target.name ?? '') && target.kind === 'property',
  );
  // An SDK whose types are not the wire's stumbles, or finds nothing, when it converts an answer.
  const mayConvert = isFirst && old.launch.sdks.length > 0 && (!isHealthy || old.reached.length === 0);
  const variations: (Partial<Setting> | false | undefined)[] = [
    scheme && { scheme },
    secret !== undefined && { scheme, secret },
    old.hasMiddleware && { middleware: true },
    (isCamelCase || mayConvert) && { snakeCase: true },
    mayConvert && setting.eventType === undefined && { snakeCase: true, wrapped: true },
    (hasErred || isFirst) && { shortcuts: true },
    !isHealthy && { both: true },
    isFirst && { branch: 'missing' },
    !isHealthy && old.launch.folders && isFirst && { installed: true },
    isFirst && { sparse: true },
  ];
  return variations.flatMap((variation) => (variation ? { ...setting, ...variation } : []));
}
