// A value that the application did not build is known by the way to it: an import or a parameter, then members and
// calls. Trails hold no types, so one pass over the code serves every spec.

import type { Ecosystem } from '../../schema/provider.ts';
import type { Arguments, Constant, Location, Value } from './values.ts';

export type Step =
  /** A package. Python's `a.b` is the member `b` of the package `a`. */
  | { kind: 'import'; specifier: string; ecosystem: Ecosystem }
  /** A global, or what an unread file of the repository exports. */
  | { kind: 'global' | 'local'; name: string }
  | { kind: 'parameter'; name: string }
  /** A value of which only the declared type is known. */
  | { kind: 'annotation'; type: Trail; at: Location }
  /** `isEnvelope` where the client is known to give a response, and not its body. */
  | { kind: 'http'; method: string; url: string; providers: string[]; isEnvelope: boolean; at: Location }
  /** What a handler that is registered for an event type receives. */
  | { kind: 'delivery'; at: Location }
  | { kind: 'member'; name: string }
  | { kind: 'element' }
  /** What a call hands to the function that it is given. */
  | { kind: 'callback' }
  | { kind: 'call'; at: Location; given: Arguments }
  | { kind: 'cast'; type: Trail };

/** Longer trails come from loops and builders, not from an API's shape. */
const MAX_DEPTH = 24;

let created = 0;

export class Trail {
  readonly kind = 'trail';
  readonly id = created++;
  readonly depth: number;
  readonly root: Trail;
  /** Set once a guard shows this to be a webhook's body, or the request that brings one. */
  revealed?: { as: 'event' | 'request'; provider: string; at: Location };
  /** What the application last set it to, as it does a client's defaults. */
  assigned?: Value;
  /** Of a call's result: the provider's URLs that the call, or one before it in its chain, was given. */
  urls?: Constant[];
  #names?: readonly string[];
  #children?: Map<unknown, Trail>;

  constructor(
    readonly step: Step,
    readonly parent?: Trail,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.root = parent?.root ?? this;
  }

  /** The same `identity` gives the same trail. */
  extend(identity: unknown, step: Step): Trail {
    if (this.depth >= MAX_DEPTH) return this;
    this.#children ??= new Map();
    let child = this.#children.get(identity);
    if (!child) {
      child = new Trail(step, this);
      this.#children.set(identity, child);
    } else if (child.step.kind === 'call' && step.kind === 'call') child.step.given = step.given;
    return child;
  }

  member(name: string): Trail {
    return this.extend(name, { kind: 'member', name });
  }

  element(): Trail {
    return this.extend(0, { kind: 'element' });
  }

  /** From the root to this. */
  lineage(): Trail[] {
    const trails: Trail[] = [];
    for (let trail: Trail | undefined = this; trail; trail = trail.parent) trails.push(trail);
    return trails.reverse();
  }

  /** The name of this step, where it has one. */
  get name(): string | undefined {
    return this.step.kind === 'import' ? this.step.specifier : 'name' in this.step ? this.step.name : undefined;
  }

  /** The names along the way, as in `axios.create.get`. */
  names(): readonly string[] {
    const { name } = this;
    const before = this.step.kind === 'annotation' ? this.step.type : this.parent;
    this.#names ??= [...(before?.names() ?? []), ...(name === undefined || name === 'default' ? [] : [name])];
    return this.#names;
  }
}

/** The roots of all trails, each made once. */
export class Roots {
  readonly #roots = new Map<unknown, Map<string, Trail>>();

  get(owner: unknown, key: string, step: Step): Trail {
    const roots = this.#roots.get(owner) ?? new Map<string, Trail>();
    const root = roots.get(key) ?? new Trail(step);
    this.#roots.set(owner, roots.set(key, root));
    return root;
  }
}
