// Turns a site and its change into a move that any language's patterns can carry out.
import { membersNamed, objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Rewriter } from '../../languages/language.ts';
import { isIdentifier, type Move, type PathStep, RESERVED } from '../../languages/rewriting/move.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import { camelCase, nounOf } from '../../text/names.ts';
import { withLastSuccessor } from '../../verify/payloads/successors.ts';
import type { Plan, PlannedSite } from '../../verify/run/plan.ts';
import { keysOfPath, membersAlong } from '../obstacles.ts';

/** A spec's text becomes code, so only what can be nothing but a name or a plain value is taken. */
const PATH = /^[A-Za-z_][\w-]*(\.[A-Za-z_][\w-]*|\[0?\])*$/;
const VALUE = /^[\w.:/@+ -]+$/;

function stepsAlong(path: string, graph: TypeGraph | undefined, owner: string): PathStep[] {
  const keys = keysOfPath(path);
  return membersAlong(graph, owner, keys).map((members, at) => {
    const variants = graph ? variantsOf(graph, { union: members.map(({ type }) => type) }) : [];
    return {
      key: keys[at],
      optional: members.length === 0 || members.some(({ optional }) => optional),
      nullable: members.length === 0 || variants.some(({ type }) => type === 'null'),
    };
  });
}

/** What a removed module had is often exported by the package above it. */
function moveToPackage(
  site: PlannedSite,
  text: string,
  next: TypeGraph | undefined,
  rewriter: Rewriter,
): Move | undefined {
  const name = text.slice(site.name.start, site.name.end);
  const to = rewriter.parentModule?.(name) ?? '';
  const home = next && PATH.test(to) && own(next.modules, to);
  if (!home) return undefined;
  const exports = objectsOf(next, home).flatMap(({ type }) => Object.keys(type.members));
  return { site, name, to, steps: [], noun: 'module', exports };
}

export function moveOf(
  site: PlannedSite,
  text: string,
  { spec, contract }: Pick<Plan, 'spec' | 'contract'>,
  rewriter: Rewriter,
): Move | undefined {
  const { old, next } = contract;
  const { target, replacement } = withLastSuccessor(site.change, spec);
  if (!replacement && site.kind === 'import') return moveToPackage(site, text, next, rewriter);
  if (!replacement || !target.name) return undefined;
  const isValue = target.kind === 'value';
  if (!(isValue ? VALUE : PATH).test(replacement.path) || !(isValue ? VALUE : PATH).test(target.name)) return undefined;
  const owner = site.why.owner ?? target.owners?.[0] ?? '';
  // An SDK may spell in camel case what the wire spells in snake case.
  const isRespelled =
    target.name !== camelCase(target.name) && text.startsWith(camelCase(target.name), site.name.start);
  const spelled = (key: string) => (isRespelled ? camelCase(key) : key);
  const [member] = membersNamed(old, { ref: owner }, target.name);
  const noun = nounOf(owner);
  return {
    site,
    name: spelled(target.name),
    to: replacement.path,
    steps: stepsAlong(replacement.path, next, owner).map((step) => ({ ...step, key: step.key && spelled(step.key) })),
    noun: isIdentifier(noun) && !RESERVED.test(noun) ? noun : 'payload',
    was: member && { ...member, variants: variantsOf(old, member.type) },
  };
}

export function sinceOf({ provider, appliesTo, to }: ChangeSpec): string {
  const version = appliesTo?.apiVersion?.to ?? to;
  return VALUE.test(version) && !version.includes('/') ? `${provider} ${version}` : provider;
}
