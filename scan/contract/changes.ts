// Which changes can touch a line of code, and how to find them by what the line names.
import type { Change } from '../../schema/changespec.ts';
import { folded } from '../../text/names.ts';

/** What a change does to code that uses its target. */
export type ChangeEffect = 'gone' | 'retyped' | 'required' | 'restricted' | 'shifted' | 'defaulted';

const RULE_EFFECTS: [RegExp, ChangeEffect][] = [
  [/required-\w+-added$|became-required$/, 'required'],
  [/type-changed$|request-type-narrowed$|^call-became-/, 'retyped'],
  [/^parameter-reordered$/, 'shifted'],
  [/values-restricted$|request-enum-imposed$/, 'restricted'],
];

/** A person who writes a spec names its rules freely. */
const WORD_EFFECTS: [RegExp, ChangeEffect][] = [
  [/renam/i, 'gone'],
  [/(?<!(no|not|longer|un)[-_ ]?)(requir|mandatory)/i, 'required'],
  [/type/i, 'retyped'],
];

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** Nothing for a change that only may matter, as a new enum value or a wider type: it would flag every use. */
export function effectOf({ severity, action, rule, target, sunsetOn, layer }: Change): ChangeEffect | undefined {
  if (severity === 'info' || target.kind === 'other') return undefined;
  if (action === 'removed' || action === 'moved') return 'gone';
  if (action === 'deprecated')
    return sunsetOn || severity === 'breaking' || target.kind === 'value' ? 'gone' : undefined;
  // A default of the provider's own changes whichever release is installed.
  if (rule === 'request-default-changed') return layer === 'sdk' ? 'defaulted' : undefined;
  const known = RULE_EFFECTS.find(([pattern]) => pattern.test(rule))?.[1];
  if (known || severity !== 'breaking' || target.direction) return known;
  if (action === 'added') return target.kind === 'parameter' ? 'required' : undefined;
  return layer ? undefined : WORD_EFFECTS.find(([pattern]) => pattern.test(rule))?.[1];
}

/** The types and operations that have the target. An operation is written as in `GET /v1/customers/{id}`. */
export function holdersOf({ target, operations = [] }: Change): string[] {
  if (target.owners?.length) return target.owners;
  const { method, path } = target;
  // Release notes retire a path with all its methods.
  if (path && !method && target.kind === 'operation') return METHODS.map((any) => `${any} ${path}`);
  return (method && path ? [{ method, path }] : operations).map(({ method, path }) => `${method} ${path}`);
}

/** A place in a type or an operation. */
export interface Position {
  owner?: string;
  /** The members that lead here from the owner. */
  within: readonly string[];
  /** In a parameter whose type has no name: how many of `within` lead to the method. None do for a constructor. */
  call?: number;
}

export class ChangeIndex {
  readonly all: Change[];
  readonly #byName = new Map<string, Change[]>();
  readonly #byHolder = new Map<string, Change[]>();

  constructor(changes: readonly Change[]) {
    this.all = changes.filter(effectOf);
    for (const change of this.all) {
      add(this.#byName, folded(change.target.name ?? ''), change);
      for (const holder of holdersOf(change)) add(this.#byHolder, holder, change);
    }
  }

  /** SDKs respell the wire's names in their language's case. */
  named(name: string): Change[] {
    return this.#byName.get(folded(name)) ?? [];
  }

  of(holder: string | undefined): Change[] {
    return this.#byHolder.get(holder ?? '') ?? [];
  }

  /** The changes to the members of what is at a position. */
  at({ owner, within, call }: Position): Change[] {
    const path = within.join('.');
    return this.of(owner).filter(({ target, rule }) => {
      const steps = target.within ?? [];
      if (call === undefined || target.kind !== 'parameter') return steps.join('.') === path;
      // The fields of such a parameter are reported as parameters, with the method's name apart from the path.
      const whole = call > 0 ? steps.toSpliced(call - 1, 0, target.member ?? '') : steps;
      return !rule.includes('parameter') && call > 0 === (target.member !== undefined) && whole.join('.') === path;
    });
  }
}

export function add<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Whether code spells the change's target. Another case is another SDK's spelling, unless it is the new name itself. */
export function spells(written: string, name: string | undefined, { replacement }: Change): boolean {
  return written === name || (folded(written) === folded(name ?? '') && written !== replacement?.path);
}

export function isField({ target }: Change): boolean {
  return target.kind === 'property' || target.kind === 'parameter';
}

export function isReceived({ target }: Change): boolean {
  return target.kind === 'property' && target.direction !== 'request';
}

/** A value that is retired wherever it is sent, as a model's id is. */
export function isRetiredValue(change: Change): boolean {
  return change.target.kind === 'value' && holdersOf(change).length === 0;
}

/** A plain word could mean anything. */
export function isDistinctive({ target }: Change): boolean {
  return target.member !== undefined || /[\d._-]/.test(target.name ?? '');
}
