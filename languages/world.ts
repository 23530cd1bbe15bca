// What the environment and the stand-ins hold. Names are all there is to go by, so each guess is only a start:
// where a condition disagrees with it, the search fixes another value in the World.

import { createHash } from 'node:crypto';
import { fromLibraries } from '../libraries/lookup.ts';
import { snakeCase } from '../text/names.ts';
import type { Recorded, World } from './protocol.ts';

/** The frozen clock of every run. */
export const NOW = Date.UTC(2025, 5, 15, 12);
export const DAY = 86_400_000;

/** Marks an answer from a service whose types are unknown, so that a runner may give a stand-in for its body. */
export const STAND_IN_HEADER = 'x-headwater-stand-in';

/** A number below `bound` that depends on `text` alone. */
export function numberFrom(text: string, bound: number): number {
  return createHash('md5').update(text).digest().readUInt32BE() % bound;
}

type Rule<Value> = [pattern: RegExp, make: (name: string, world: World) => Value];

const SECRET = /(^|_)(secret|signing|webhook_key|api_?key|auth_token|signature_key)(_|$)/;

const SETTINGS: Rule<string | null>[] = [
  [/^node_env$/, () => 'production'],
  [/(^|_)(skip|disabled?|debug|mock|proxy|ci|test_mode|dry_run)(_|$)/, () => null],
  [/(database|postgres|db)_\w*ur[il]$/, () => 'postgres://application@database.example.test/application'],
  [/(^|_)dsn$/, () => 'https://application@reports.example.test/1'],
  [/webhook_endpoint$/, (_, world) => world.secret],
  [/(^|_)(url|uri|endpoint|origin|base|base_path|api)$/, (name) => `https://${name.replaceAll('_', '-')}.example.test`],
  [SECRET, (_, world) => world.secret],
  [/(^|_)(key|token|webhook)$/, (_, world) => world.secret],
  [/(^|_)(port|timeout|limit|max|days|ttl|seconds|ms|size|count|credits)(_|$)/, () => '30'],
  [/(^|_)(email|from)$/, () => 'team@example.test'],
  [/(^|_)(json|credentials|service_account)$/, () => '{}'],
  [/./, (name) => name],
];

export function envValue(name: string, world: World): string | null {
  if (Object.hasOwn(world.env, name)) return world.env[name] ?? null;
  const words = snakeCase(name);
  const stated = Object.entries(world.settings ?? {}).find(([ending]) => `_${words}`.endsWith(`_${ending}`));
  return stated?.[1] ?? apply(SETTINGS, words, world) ?? null;
}

const date = (time: number): Recorded => ({ $: 'date', value: new Date(time).toISOString() });

const FIELDS: Rule<Recorded>[] = [
  [/^errors?$|(^|_)(deleted|revoked|archived|banned)(_at)?$/, () => null],
  [SECRET, (_, world) => world.secret],
  [/(^|_)email(_address)?$/, () => 'person@example.test'],
  [/(^|_)(url|link|uri)$/, (name) => `https://example.test/${name}`],
  [/(^|_)(id|uid|uuid|sid|slug|token|code)$/, (name) => `${name}_${1000 + numberFrom(name, 9000)}`],
  [/(^|_)(name|title|description|prompt|question|locale)$/, (name) => `some ${name}`],
  [/^(row_?count|count|length|size|affected(_rows)?|changes)$/, (_, { branch }) => (branch === 'found' ? 1 : 0)],
  [/(^|_)(amount|credits|balance|quantity|total|usage|count|seats|days|limit)$/, (name) => 10 + numberFrom(name, 90)],
  [/(^|_)(expires|ends?|expiry)(_at|_date)?$/, () => date(NOW + 3 * DAY)],
  [/_(at|date)$/, () => date(NOW - 3 * DAY)],
];

function apply<Value>(rules: Rule<Value>[], name: string, world: World): Value | undefined {
  return rules.find(([pattern]) => pattern.test(name))?.[1](name, world);
}

/** The mark of an awaited call in a stand-in's path. */
export const AWAITED = '!';

const ONE_ROW = /\.(find_?(unique|first|one|by_?(id|pk))|find_?one_?by|first|last|one_or_none|fetchone|get)\([^()]*\)/i;
const MANY_ROWS = /\.(find_?(many|all)|fetchall|to_?array|all)\([^()]*\)!?$/i;
const SELECTED = /\.select\(.*\)!$|\.(query|execute)\([^()]*\)!\.rows$/;
const WHEN_MISSING = fromLibraries(({ whenMissing }) => whenMissing);
const ROW_END = new RegExp(`${ONE_ROW.source}!?$`, 'i');
/** Only a member of a row or an input is surely data: `db.email` is a table, and `logger.error` a method. */
const DATA = new RegExp(`(!|${ONE_ROW.source}|^(request|argument))[^()]*\\.\\w+$`, 'i');
const SETTING = /(config|env|settings)[\w()]*\.get(?:OrThrow)?\(([\w.]+)\)$/i;

/** What the stand-in at a path holds. Undefined leaves it a stand-in. */
export function standInValue(path: string, world: World): Recorded | undefined {
  if (Object.hasOwn(world.choices, path)) return world.choices[path];
  const setting = SETTING.exec(path)?.[2];
  if (setting) return envValue(setting, world);
  if (world.branch === 'missing') {
    const known = WHEN_MISSING.map((find) => find(path)).find((value) => value !== undefined);
    if (known !== undefined) return known;
    if (ROW_END.test(path)) return null;
    if (MANY_ROWS.test(path) || (SELECTED.test(path) && !/single\(\)!$|\.from\(.*\.select\(.*!$/i.test(path)))
      return [];
  }
  const name = /\.(\w+)$/.exec(path)?.[1];
  return name && DATA.test(path) ? apply(FIELDS, snakeCase(name), world) : undefined;
}

/** Whether a member of this name would be given a plain value, were it read from a row. */
export function isFieldName(name: string): boolean {
  const words = snakeCase(name);
  return FIELDS.some(([pattern]) => pattern.test(words));
}

/** A stand-in where text is needed. */
export function standInText(path: string, world: World): string {
  const name = snakeCase(/(\w+)\W*$/.exec(path)?.[1] ?? 'value');
  return SECRET.test(name) ? world.secret : `${name}_${1000 + numberFrom(path, 9000)}`;
}
