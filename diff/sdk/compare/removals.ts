// Says what became of each removed member, once the walk has shown what became of every type.

import { soleItem } from '../../../platform/sole-item.ts';
import type { Replacement } from '../../../schema/changespec.ts';
import type { Member, ObjectType, TypeGraph } from '../../../schema/type-graph.ts';
import { folded } from '../../../text/names.ts';
import { membersNamed, objectsOf, own, refName } from '../../graph/resolve.ts';
import type { Surface } from '../package/surface.ts';
import { similarity } from './alternatives.ts';
import type { SdkDifference } from './differences.ts';
import type { Removal } from './members.ts';
import { memberMoves } from './moves.ts';
import { isError } from './usage.ts';
import type { SurfaceWalk } from './walk.ts';

/** More renamed types than this are a reorganisation, which changes nothing at run time. */
const MAX_RENAMED_TYPES = 20;

function isCapitalised(name: string): boolean {
  return /^[A-Z]/.test(name);
}

function operationOf(graph: TypeGraph, { type }: Member): string | undefined {
  const [signature] = objectsOf(graph, type).flatMap(({ type }) => type.calls ?? []);
  return signature?.operation?.replace(/\{[^}]*\}/g, '{}');
}

/** For each operation, the shortest ways to call it on an exported client, as in `chat.completions.create`. */
function callsByOperation({ graph, typeOnly }: Surface): Map<string, Set<string>> {
  const calls = new Map<string, Set<string>>();
  const valuesOf = ({ members }: ObjectType) => Object.entries(members).filter(([, member]) => !typeOnly?.has(member));
  // Capitals are the classes of resources, which are reached through their instances.
  const instancesOf = (object: ObjectType) => valuesOf(object).filter(([name]) => !isCapitalised(name));
  const objectsIn = (members: [string, Member][]) =>
    members.flatMap(([, { type }]) => objectsOf(graph, type)).map(({ type }) => type);
  const exported = objectsIn(
    objectsOf(graph, Object.values(graph.modules)[0] ?? 'unknown').flatMap(({ type }) => valuesOf(type)),
  );
  const resources = new Set(
    exported.flatMap((holder) => objectsIn(instancesOf(holder)).filter((held) => held !== holder)),
  );
  const paths = new Map(exported.filter((object) => !resources.has(object)).map((client) => [client, '']));
  for (const [object, path] of paths) {
    for (const [name, member] of instancesOf(object)) {
      const operation = operationOf(graph, member);
      if (operation) calls.set(operation, new Set(calls.get(operation)).add(path + name));
      for (const { type } of objectsOf(graph, member.type)) if (!paths.has(type)) paths.set(type, `${path}${name}.`);
    }
  }
  return calls;
}

class Removals {
  readonly #calls: Map<string, Set<string>>;
  readonly #movesAt: ReturnType<typeof memberMoves>;

  constructor(readonly walk: SurfaceWalk) {
    this.#movesAt = memberMoves(walk);
    this.#calls = callsByOperation(walk.next);
  }

  explain(removal: Removal): SdkDifference[] {
    const { old, next } = this.walk;
    const { name, member, kind, holder, successor, place } = removal;
    // An exported type is compared before the methods that take it, so their overloads are known only now.
    if (this.walk.alsoTaken.get(holder)?.some(({ members }) => own(members, name))) return [];
    const base: SdkDifference = {
      rule: 'symbol-removed',
      place: { ...place, alsoOwnedBy: this.#otherOwners(removal) },
      kind,
    };
    if (next.internal?.get(successor)?.includes(name)) {
      return [{ ...base, rule: 'marked-internal' }];
    }
    if (next.codeMentions) {
      // Code can define a name in ways that are not read, but hardly without spelling it.
      const isRead = Object.keys(successor.members).some((other) => other !== 'default');
      const isGone = isRead && kind === 'symbol' && !old.typeOnly?.has(member) && !next.codeMentions(name);
      return isGone ? [{ ...base, atMost: 'risky', says: "is nowhere in the new release's code" }] : [];
    }
    if (next.incomplete?.has(successor) && (place.module || !old.incomplete?.has(holder))) {
      const rule = kind === 'symbol' ? base.rule : 'property-removed';
      return [
        {
          ...base,
          rule,
          atMost: 'risky',
          says: 'was not found, but may lie in a dependency or a file that could not be read',
        },
      ];
    }
    if (kind === 'property') {
      if (own(this.walk.joinedArms.get(holder)?.members ?? {}, name)) return [];
      const replacement = this.#movesAt(removal).moveOf(name)?.replacement;
      // A provider keeps its field when an SDK spells it in the language's own case.
      const wire = place.wire && !(replacement && folded(replacement.path) === folded(name));
      return [{ ...base, place: { ...base.place, wire }, rule: 'property-removed', replacement }];
    }
    if (old.typeOnly?.has(member) || this.#servesAsType(removal))
      return [{ ...base, rule: 'type-removed', ...this.#fateOfType(removal) }];
    const namesake = own(successor.members, name);
    if (namesake && next.typeOnly?.has(namesake))
      return [{ ...base, says: 'is now a type only, with no value at run time' }];
    if (namesake) return [{ ...base, says: 'is gone from instances, and is now only a static member' }];
    const module = this.#newModuleOf(removal);
    if (module)
      return [{ ...base, says: `is no longer exported by \`${place.module}\`; import it from \`${module}\`` }];
    const renamed = this.#movesAt(removal).renameOf(name)?.replacement;
    // A resource is not replaced by the class of the same name.
    const isLike = renamed && isCapitalised(renamed.path) === isCapitalised(name);
    const replacement = this.#sameCall(member, successor) ?? (isLike ? renamed : undefined);
    return [{ ...base, replacement }, ...(replacement ? [] : this.#rehousedMethods(removal))];
  }

  /** Ancestors that declared the member and were never compared, and the type of an enum whose member it is. */
  #otherOwners({ name, holder, place }: Removal): string[] {
    const { old, next, successors } = this.walk;
    if (place.path.length > 1) return [];
    if (place.owner?.startsWith('typeof ')) return [place.owner.slice('typeof '.length)];
    const ancestors = new Set(holder.extends);
    for (const ref of ancestors) {
      for (const base of objectsOf(old.graph, { ref }).flatMap(({ type }) => type.extends ?? [])) ancestors.add(base);
    }
    return [...ancestors].filter((ref) => {
      return (
        !successors.has(ref) &&
        membersNamed(old.graph, { ref }, name).length > 0 &&
        membersNamed(next.graph, { ref }, name).length === 0
      );
    });
  }

  /** A class whose instances the SDK makes and still hands out. Consumers name it in annotations only. */
  #servesAsType({ name, member }: Removal): boolean {
    const { old, usage, successors } = this.walk;
    const made = soleItem(objectsOf(old.graph, member.type));
    if (!made?.type.constructs || !isCapitalised(name) || old.ecosystem !== 'npm') return false;
    return !usage.isConstructed(made.type) && successors.has(made.name ?? '') && !isError(name);
  }

  /** Another module that exports the same thing, not merely the same name. */
  #newModuleOf({ name, member, place }: Removal): string | undefined {
    const { graph } = this.walk.next;
    if (!place.module || place.path.length > 1 || name === 'default') return undefined;
    const [old] = objectsOf(this.walk.old.graph, member.type);
    const isSame = ({ type }: Member) =>
      !old || objectsOf(graph, type).some(({ type }) => similarity(old.type, type) > 0.5);
    const modules = Object.entries(graph.modules).filter(([, type]) => membersNamed(graph, type, name).some(isSame));
    return modules.map(([specifier]) => specifier).sort((a, b) => a.length - b.length)[0];
  }

  #fateOfType(removal: Removal): Partial<SdkDifference> {
    const { successors, usage } = this.walk;
    const name = refName(removal.member.type);
    if (own(removal.successor.members, removal.name)) return { says: 'is now a type only', atMost: 'info' };
    const module = this.#newModuleOf(removal);
    if (module) return { says: `is no longer exported by \`${removal.place.module}\`; import it from \`${module}\`` };
    const path = name === undefined ? undefined : successors.get(name);
    if (path !== undefined && path !== name && !/[</#]/.test(path)) {
      return { says: `is now named \`${path}\``, replacement: { path, cardinality: 'one' } };
    }
    // It went with the calls and members that used it, which are reported.
    const isOrphan = name !== undefined && !successors.has(name) && usage.of(name);
    return isOrphan ? { atMost: 'info' } : {};
  }

  /** The method that now sends the same request: a sibling, or else one elsewhere on the client. */
  #sameCall(member: Member, successor?: ObjectType): Replacement | undefined {
    const operation = operationOf(this.walk.old.graph, member);
    if (!operation) return undefined;
    const siblings = Object.entries(successor?.members ?? {}).filter(([, sibling]) => {
      return operationOf(this.walk.next.graph, sibling) === operation;
    });
    const path = soleItem(siblings)?.[0] ?? soleItem([...(this.#calls.get(operation) ?? [])]);
    return path === undefined ? undefined : { path, cardinality: 'one' };
  }

  /** The methods of a removed class go with it, but for those that live on elsewhere. */
  #rehousedMethods({ member, place }: Removal): SdkDifference[] {
    return objectsOf(this.walk.old.graph, member.type).flatMap(({ type, name: owner }) => {
      if (owner === undefined || this.walk.successors.has(owner)) return [];
      return Object.entries(type.members).flatMap(([name, method]): SdkDifference[] => {
        const replacement = this.#sameCall(method);
        const at = { ...place, owner, shownAs: undefined, module: undefined, path: [name], old: method };
        return replacement ? [{ rule: 'symbol-removed', kind: 'symbol', place: at, replacement }] : [];
      });
    });
  }
}

export function reportRemovals(walk: SurfaceWalk): void {
  const removals = new Removals(walk);
  const differences = walk.removals.flatMap((removal) => removals.explain(removal));
  const stillUsed = differences.filter(({ rule, atMost }) => rule === 'type-removed' && !atMost);
  const isReorganised = new Set(stillUsed.map(({ place }) => place.path.at(-1))).size > MAX_RENAMED_TYPES;
  for (const difference of stillUsed) {
    // Python imports types at run time, and fails there.
    if (walk.old.ecosystem === 'pypi')
      Object.assign(difference, { rule: 'symbol-removed', atMost: isReorganised ? 'risky' : undefined });
    else if (isReorganised) difference.atMost = 'info';
  }
  for (const difference of differences) walk.differences.add(difference);
}
