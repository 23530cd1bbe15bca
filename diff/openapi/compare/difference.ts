import type { Replacement, Target } from '../../../schema/changespec.ts';
import type { Direction, RuleName } from '../../rules/table.ts';
import type { Endpoint } from '../model/endpoints.ts';
import type { DocumentNode } from '../read/node.ts';

/** Steps of a subject's path that enter a list or a map. All others are the names of members. */
export const EACH_ITEM = '[]';
export const EACH_VALUE = '{}';

/** What a difference is about. */
export interface DifferenceSubject {
  direction?: Direction;
  /** The named schemas that `path` starts from. With none, it starts from a body or a list of parameters. */
  owners?: string[];
  path: string[];
  in?: Target['in'];
  /** Something that is no member of anything, such as `status 404`. */
  label?: string;
  /** The subject is this endpoint itself. */
  endpoint?: Endpoint;
  /** It travels as text, where `1` and `"1"` are the same. */
  isText?: boolean;
  /** Its path starts from an error response. */
  isError?: boolean;
  /** Its path starts from the payload of this callback, and not from the operation's own response. */
  callback?: string;
}

/** A place in the comparison. The links to its parents lead back to the endpoints that reach it. */
export interface ComparedPlace {
  parents: { site: ComparedPlace; steps: number }[];
  endpoint?: Endpoint;
  /** With `endpoint`: it is one of the error responses. */
  isError?: boolean;
}

export interface DocumentDifference {
  rule: RuleName;
  subject: DifferenceSubject;
  site: ComparedPlace;
  /** Where to look in each document. */
  old: DocumentNode;
  next: DocumentNode;
  before?: string;
  after?: string;
  detail?: string;
  /** The one value of the subject that it concerns. */
  value?: string;
  replacement?: Replacement;
  sunsetOn?: string;
}

/** What every difference at one place has in common. */
export type DifferenceContext = Pick<DocumentDifference, 'subject' | 'site' | 'old' | 'next'>;

export type DifferenceDetails = Partial<Omit<DocumentDifference, 'rule'>>;

const SHOWN = 5;

/** "a, b and 3 more". */
export function shortList(items: readonly string[]): string {
  const more = items.length - SHOWN;
  return more > 1 ? `${items.slice(0, SHOWN).join(', ')} and ${more} more` : items.join(', ');
}

export function missingFrom<Item>(others: { has(item: Item): boolean }, items: Iterable<Item>): Item[] {
  return [...items].filter((item) => !others.has(item));
}
