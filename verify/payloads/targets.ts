// Where in a body a change's target is.
import type { Change, ChangeSpec } from '../../schema/changespec.ts';

/** One object on the way from a body's root to a member. */
export interface Level {
  /** The object's type, and those it inherits from. */
  types: string[];
  /** The member that leads on from it. */
  member: string;
}

const withoutNames = (template: string) => template.replace(/\{[^}]*\}/g, '{}');

/** `operation` is a key of the graph's operations, or `WEBHOOK` and an event type. */
export function concernsOperation({ target, operations = [] }: Change, operation: string | undefined): boolean {
  const listed = target.method && target.path ? [target] : operations;
  return listed.some(({ method, path }) => withoutNames(`${method} ${path}`) === withoutNames(operation ?? ''));
}

/** Whether the last of `levels` is the object that holds the change's target. */
export function holdsTarget(change: Change, levels: Level[], operation: string | undefined): boolean {
  const { owners = [], within = [] } = change.target;
  const start = levels.length - 1 - within.length;
  if (start < 0 || within.some((member, step) => levels[start + step]?.member !== member)) return false;
  if (owners.length === 0) return start === 0 && concernsOperation(change, operation);
  return owners.some((owner) => levels[start]?.types.includes(owner));
}

/** A spec that was written by hand may say it only in the rule's name. */
export function directionOf({ target, rule }: Change): Change['target']['direction'] {
  return target.direction ?? (/^request-/.test(rule) ? 'request' : undefined);
}

/** Whether the target stops working, now or on an announced date. */
export function isWithdrawn({ action, sunsetOn }: Change): boolean {
  return action === 'removed' || action === 'moved' || (action === 'deprecated' && sunsetOn !== undefined);
}

/** `items.data[].end` gives `items`, `data`, `end`. */
export function stepsOf(path: string): string[] {
  return path.split(/\[\d*\]|\./).filter(Boolean);
}

export function isSdkDefault({ rule, layer }: Change): boolean {
  return rule === 'request-default-changed' && layer === 'sdk';
}

/** Whether a run can show the change. One that only may happen, such as a new enum value, has no single new side. */
export function isEnacted(change: Change): boolean {
  const isCertain = isWithdrawn(change) || isSdkDefault(change) || change.rule === 'parameter-reordered';
  return change.severity === 'breaking' || (change.severity === 'risky' && isCertain);
}

/**
 * The changes that the new side of a run has. A document that lets a field be null, absent or of a wider type speaks
 * of what is sent. An SDK often loosens a type for one rare call, so a payload made from that would fail sound code.
 */
export function enactedChanges({ source, changes }: ChangeSpec): Change[] {
  const isOfSdk = source?.kind === 'npm' || source?.kind === 'pypi';
  const isLoosened = ({ rule }: Change) => /^response-.*(became-nullable|became-optional|type-widened)$/.test(rule);
  return changes.filter((change) => isEnacted(change) && !(isOfSdk && isLoosened(change)));
}
