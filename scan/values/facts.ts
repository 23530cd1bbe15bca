// What the conditions around a piece of code tell. A request brings one webhook event, so a guard on its type holds
// for every value in reach, also one that was taken from the event before the guard.
import type { Trail } from './trail.ts';
import type { Cell, Value } from './values.ts';

export interface Facts {
  /** The event's type is one of these. `*` in a name stands for any text. */
  only?: readonly string[];
  except: readonly string[];
  /** Reads of a moving field, at its old or its new place, that found nothing. */
  absent: readonly Trail[];
  tags?: readonly Tag[];
  /** Variables that a type predicate vouched for, with what they then hold. */
  narrowed?: readonly { cell: Cell; value: Value }[];
}

/** A member that tells the alternatives of a union apart is, or is not, among some values. */
export interface Tag {
  trail: Trail;
  name: string;
  values: readonly string[];
  isAmong: boolean;
}

export const NO_FACTS: Facts = { except: [], absent: [] };

export function duringEvents(only: readonly string[] | undefined): Facts {
  return only ? { ...NO_FACTS, only } : NO_FACTS;
}

export function matchesEvent(pattern: string, type: string): boolean {
  if (!pattern.includes('*')) return pattern === type;
  const part = pattern.replaceAll('*', '');
  if (!pattern.startsWith('*')) return type.startsWith(part);
  return pattern.endsWith('*') ? type.includes(part) : type.endsWith(part);
}

const union = <Item>(a: readonly Item[], b: readonly Item[]) => [...new Set([...a, ...b])];

/** Both hold. Where they contradict each other, the nearer guard, `b`, is believed. */
export function both(a: Facts, b: Facts): Facts {
  if (a === NO_FACTS || b === NO_FACTS) return a === NO_FACTS ? b : a;
  const except = union(a.except, b.except);
  const within = (types: readonly string[] = [], patterns?: readonly string[]) =>
    types.filter((type) => patterns?.some((pattern) => matchesEvent(pattern, type)) ?? true);
  const common = union(within(b.only, a.only), within(a.only, b.only));
  const left = common.filter((type) => !except.some((pattern) => matchesEvent(pattern, type)));
  const absent = union(a.absent, b.absent);
  const only = left.length > 0 ? left : (b.only ?? a.only);
  const tags = union(a.tags ?? [], b.tags ?? []);
  const narrowed = union(a.narrowed ?? [], b.narrowed ?? []);
  return only
    ? { only, except: left.length > 0 ? except.filter((type) => type.includes('*')) : [], absent, tags, narrowed }
    : { except, absent, tags, narrowed };
}

/** At least one holds. */
export function eitherOf(a: Facts, b: Facts): Facts {
  if (a === b) return a;
  if (a === NO_FACTS || b === NO_FACTS) return NO_FACTS;
  const excludes = (facts: Facts, type: string) =>
    facts.only ? !facts.only.some((pattern) => matchesEvent(pattern, type)) : facts.except.includes(type);
  return {
    only: a.only && b.only && union(a.only, b.only),
    except: union(a.except, b.except).filter((type) => excludes(a, type) && excludes(b, type)),
    absent: a.absent.filter((trail) => b.absent.includes(trail)),
    tags: a.tags?.flatMap((tag) => {
      if (b.tags?.includes(tag)) return tag;
      const other = b.tags?.find(({ trail, name, isAmong }) => isAmong && trail === tag.trail && name === tag.name);
      return tag.isAmong && other ? { ...tag, values: union(tag.values, other.values) } : [];
    }),
  };
}

/** Equal for facts that allow the same types. */
export function typesKey({ only, except, tags }: Facts): string {
  let key = only || except.length > 0 ? `${only?.join()}!${except.join()}` : '';
  for (const { trail, name, values, isAmong } of tags ?? [])
    key += ` ${trail.id}.${name}${isAmong ? '=' : '!'}${values}`;
  return key;
}
