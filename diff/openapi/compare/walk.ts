import { HeadwaterError } from '../../../platform/errors.ts';
import type { RuleName } from '../../rules/table.ts';
import { type MergedSchema, MergedSchemas } from '../model/shape.ts';
import type { OpenApiDocument } from '../read/document.ts';
import type {
  ComparedPlace,
  DifferenceContext,
  DifferenceDetails,
  DifferenceSubject,
  DocumentDifference,
} from './difference.ts';
import { type Unchanged, unchangedBetween } from './unchanged.ts';

/** An old and a new schema that stand in the same place. */
export interface SchemaPair extends DifferenceContext {
  oldShape: MergedSchema;
  nextShape: MergedSchema;
  /** Both are forms of a union whose types and values are compared as a whole. */
  isVariant: boolean;
  /** Further new forms that the old one was split into. */
  siblings: MergedSchema[];
}

/** Unrelated cycles could otherwise pair every old schema with every new one. */
const MOST_PAIRS = 1_000_000;

/** The state of one comparison. Each pair is queued once, however many ways lead to it. */
export class DocumentWalk {
  readonly old: MergedSchemas;
  readonly next: MergedSchemas;
  readonly unchanged: Unchanged;
  readonly differences: DocumentDifference[] = [];
  readonly pairs: SchemaPair[] = [];
  readonly #sites = new Map<object, Map<object, Map<string, ComparedPlace>>>();

  constructor(old: OpenApiDocument, next: OpenApiDocument) {
    this.old = new MergedSchemas(old);
    this.next = new MergedSchemas(next);
    this.unchanged = unchangedBetween(old, next);
  }

  report(rule: RuleName, { subject, site, old, next }: DifferenceContext, facts?: DifferenceDetails): void {
    this.differences.push({ rule, subject, site, old, next, ...facts });
  }

  /**
   * Links `parent` to the site where two things are compared, and gives that site only if it is new.
   * `use` tells apart the uses of the same two that must each be judged on their own.
   */
  meet(old: object, next: object, use: string, parent: ComparedPlace['parents'][number]): ComparedPlace | undefined {
    const byNext = this.#sites.get(old) ?? new Map<object, Map<string, ComparedPlace>>();
    const byUse = byNext.get(next) ?? new Map<string, ComparedPlace>();
    if (byUse.get(use)?.parents.push(parent)) return undefined;
    const site = { parents: [parent] };
    this.#sites.set(old, byNext.set(next, byUse.set(use, site)));
    return site;
  }

  enqueue(
    { oldShape, nextShape, isVariant, siblings }: Pick<SchemaPair, 'oldShape' | 'nextShape' | 'isVariant' | 'siblings'>,
    subject: DifferenceSubject,
    use: string,
    parent: ComparedPlace['parents'][number],
  ): void {
    const site = this.meet(oldShape, nextShape, `${subject.direction} ${isVariant} ${use}`, parent);
    if (!site) return;
    const pair = { subject, site, old: oldShape.node, next: nextShape.node, oldShape, nextShape, isVariant, siblings };
    if (this.pairs.push(pair) > MOST_PAIRS) {
      throw new HeadwaterError('input', `The documents are too unlike: over ${MOST_PAIRS} pairs of schemas differ.`);
    }
  }
}
