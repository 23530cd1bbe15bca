import { HeadwaterError } from '../../../platform/errors.ts';
import type { RuleName } from '../../rules/table.ts';
import type { OpenApiDocument } from '../document.ts';
import { type Shape, Shapes } from '../model/shape.ts';
import type { Facts, Finding, Scene, Site, Subject } from './finding.ts';
import { type Unchanged, unchangedBetween } from './unchanged.ts';

/** An old and a new schema that stand in the same place. */
export interface Pair extends Scene {
  oldShape: Shape;
  nextShape: Shape;
  /** Both are forms of a union whose types and values are compared as a whole. */
  isVariant: boolean;
  /** Further new forms that the old one was split into. */
  siblings: Shape[];
}

/** Unrelated cycles could otherwise pair every old schema with every new one. */
const MOST_PAIRS = 1_000_000;

/** The state of one comparison. Each pair is queued once, however many ways lead to it. */
export class Walk {
  readonly old: Shapes;
  readonly next: Shapes;
  readonly unchanged: Unchanged;
  readonly findings: Finding[] = [];
  readonly pairs: Pair[] = [];
  readonly #sites = new Map<object, Map<object, Map<string, Site>>>();

  constructor(old: OpenApiDocument, next: OpenApiDocument) {
    this.old = new Shapes(old);
    this.next = new Shapes(next);
    this.unchanged = unchangedBetween(old, next);
  }

  report(rule: RuleName, { subject, site, old, next }: Scene, facts?: Facts): void {
    this.findings.push({ rule, subject, site, old, next, ...facts });
  }

  /**
   * Links `parent` to the site where two things are compared, and gives that site only if it is new.
   * `use` tells apart the uses of the same two that must each be judged on their own.
   */
  meet(old: object, next: object, use: string, parent: Site['parents'][number]): Site | undefined {
    const byNext = this.#sites.get(old) ?? new Map<object, Map<string, Site>>();
    const byUse = byNext.get(next) ?? new Map<string, Site>();
    if (byUse.get(use)?.parents.push(parent)) return undefined;
    const site = { parents: [parent] };
    this.#sites.set(old, byNext.set(next, byUse.set(use, site)));
    return site;
  }

  enqueue(
    { oldShape, nextShape, isVariant, siblings }: Pick<Pair, 'oldShape' | 'nextShape' | 'isVariant' | 'siblings'>,
    subject: Subject,
    use: string,
    parent: Site['parents'][number],
  ): void {
    const site = this.meet(oldShape, nextShape, `${subject.direction} ${isVariant} ${use}`, parent);
    if (!site) return;
    const pair = { subject, site, old: oldShape.node, next: nextShape.node, oldShape, nextShape, isVariant, siblings };
    if (this.pairs.push(pair) > MOST_PAIRS) {
      throw new HeadwaterError('input', `The documents are too unlike: over ${MOST_PAIRS} pairs of schemas differ.`);
    }
  }
}
