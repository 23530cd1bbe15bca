// What passes between the dataflow, which knows the code, and the contracts, which know the specs.

import type { SiteKind, Span } from '../../languages/places.ts';
import type { MemberStyle } from '../../languages/tree.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { GapKind } from '../site.ts';
import type { Facts } from './facts.ts';
import type { Trail } from './trail.ts';
import type { Location, Value } from './values.ts';

export interface CodeUse {
  /** The member's name. */
  at: Location;
  expression: Span;
  object?: Span;
  facts: Facts;
}

export interface ReadSite extends CodeUse {
  /** The call, where the member is what it calls. */
  whole: Span;
  style: MemberStyle;
  /** A missing member raises an error here, rather than giving nothing. */
  throws: boolean;
}

export interface HttpCall {
  method: string;
  url: string;
  urlAt: Location;
  /** The body and the query parameters. */
  fields: Value;
  /** It has some, even if nothing is known of them. */
  hasFields: boolean;
  /** Their names in lower case, where all are known. */
  headers?: string[];
  providers: string[];
  isEnvelope: boolean;
}

/** What the dataflow may ask of the spec that a finding belongs to. */
export interface SpecReader {
  spec: ChangeSpec;
  /** Whether one of the reads is of the place that the change's target moved to. */
  isReplacementRead(reads: readonly Trail[], change: Change): boolean;
}

/** A site as one walk saw it. */
export interface SiteHit extends CodeUse {
  api: SpecReader;
  change: Change;
  kind: SiteKind;
  /** The value that is read from, or the call that is made. */
  trail: Trail;
  owner?: string;
  migrated?: boolean;
  throws?: boolean;
}

/** A gap as one walk saw it. */
export interface Doubt {
  kind: GapKind;
  message: string;
  at?: Location;
  file?: string;
  /** Absent where it may concern any spec. */
  specIds?: string[];
  changeId?: string;
}

/** A use of a changed name that is presumed to be of something else, for want of any sign that it is not. */
export interface Presumption {
  specId: string;
  changeId: string;
  /** As in `src/cart.ts:12`. */
  place: string;
}

export interface Observation {
  findings: SiteHit[];
  doubts: Doubt[];
}
