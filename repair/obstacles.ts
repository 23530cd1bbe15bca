// Where a wrong patch would pass its runs: made-up payloads put the old value in the new place, whatever real ones do.

import type { FileSource } from '../checkout/files.ts';
import { isObject, kindOf, literalOf, membersNamed, variantsOf } from '../diff/graph/resolve.ts';
import { ecosystemOf, isTestFile, languageOf } from '../languages/languages.ts';
import { holderOf } from '../languages/rewriting/move.ts';
import type { Member, TypeGraph, TypeRef } from '../schema/type-graph.ts';
import { withLastSuccessor } from '../verify/payloads/successors.ts';
import type { Plan, PlannedSite } from '../verify/run/plan.ts';

/** The keys of a path. An undefined one stands for an item of a list. */
export const keysOfPath = (path: string): (string | undefined)[] =>
  [...path.matchAll(/([\w-]+)|\[0?\]/g)].map(([, key]) => key);

/** For each key, what the types have there: nothing where they do not say. */
export function membersAlong(graph: TypeGraph | undefined, owner: string, keys: (string | undefined)[]): Member[][] {
  let type: TypeRef = { ref: owner };
  return keys.map((key) => {
    if (!graph) return [];
    const items = variantsOf(graph, type).flatMap(({ type }) =>
      typeof type === 'object' && 'array' in type ? [{ type: type.array }] : [],
    );
    const members: Member[] = key === undefined ? items : membersNamed(graph, type, key);
    type = { union: members.map((member) => member.type) };
    return members;
  });
}

/** What can be said of a member's values without comparing whole types. */
function formOf(graph: TypeGraph, members: Member[]) {
  const variants = variantsOf(graph, { union: members.map(({ type }) => type) });
  const types = variants.map(({ type }) => type).filter((type) => type !== 'null');
  const literals = types.flatMap((type) => literalOf(type) ?? []);
  return {
    kinds: [...new Set(types.map(kindOf))],
    /** Empty unless these are all that it can be. */
    literals: literals.length === types.length ? literals : [],
    keys: [...new Set(types.flatMap((type) => (isObject(type) ? Object.keys(type.members) : [])))],
    format: members.map(({ format = '' }) => format).find((format) => /date|time/.test(format)),
  };
}

type Form = ReturnType<typeof formOf>;

/** Whether code that takes `taken` can take `given`. An object that gained or lost a few members is still the same. */
function canTake(taken: Form, given: Form): boolean {
  if ([taken, given].some(({ kinds }) => kinds.length === 0 || kinds.includes('unknown'))) return true;
  const isAkin = <Item>(a: Item[], b: Item[]) =>
    a.filter((item) => b.includes(item)).length * 2 >= Math.min(a.length, b.length);
  return (
    given.kinds.every((kind) => taken.kinds.includes(kind)) &&
    isAkin(taken.keys, given.keys) &&
    isAkin(taken.literals, given.literals) &&
    (!taken.format || !given.format || taken.format === given.format)
  );
}

/** A file with a table, of prices for example, in which a variable that held the old value would now find nothing. */
export function tableWithout(site: PlannedSite, successor: string, source: FileSource): string | undefined {
  const { origin } = site.why;
  const isHeld = origin.kind === 'literal' && origin.role === 'default';
  if (!isHeld && !holderOf(site, source.read(site.file) ?? '')) return undefined;
  const hasKey = (text: string, key: string) =>
    text.includes(key) && new RegExp(`[{,]\\s*['"]${key.replace(/\W/g, '\\$&')}['"] *:`).test(text);
  return source.paths.find((file) => {
    const isAkin =
      languageOf(file) && [ecosystemOf(file), undefined].includes(ecosystemOf(site.file)) && !isTestFile(file);
    const text = (isAkin && source.read(file)) || '';
    return hasKey(text, site.change.target.name ?? '') && !hasKey(text, successor);
  });
}

/** Why a patch that passes could still be wrong, if there is a reason. */
export function obstacleOf(
  site: PlannedSite,
  source: FileSource,
  { spec, contract: { old, next } }: Pick<Plan, 'spec' | 'contract'>,
): string | undefined {
  const { why } = site;
  const { target, replacement } = withLastSuccessor(site.change, spec);
  const table = replacement && tableWithout(site, replacement.path, source);
  if (table) return `${table} has an entry for \`${target.name}\` and none for \`${replacement.path}\``;
  if (!next || !replacement || !/^(property|parameter)$/.test(target.kind)) return undefined;
  const owner = target.owners?.[0] ?? why.owner ?? '';
  const within = target.within ?? [];
  const was = membersAlong(old, owner, [...within, target.name ?? '']).at(-1) ?? [];
  const steps = membersAlong(next, owner, [...within, ...keysOfPath(replacement.path)]).slice(within.length);
  const isSent = target.direction === 'request';
  const [before, after] = [formOf(old, was), formOf(next, steps.at(-1) ?? [])];
  if (!(isSent ? canTake(after, before) : canTake(before, after)))
    return `\`${replacement.path}\` holds another kind of value than \`${target.name}\` did`;
  // A member that was always sent, inside one that need not be: such a part is sent only on request.
  const isNested = keysOfPath(replacement.path).filter(Boolean).length > 1;
  return !isSent && isNested && was[0] && !was[0].optional && steps[0]?.[0]?.optional
    ? 'The provider may leave the new place out unless a request asks for it'
    : undefined;
}
