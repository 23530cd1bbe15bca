// Where a model joins a repair. Neither hook can make a patch pass: one only proposes, the other can only hold back.

import type { FileSource } from '../checkout/files.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Attempt, Repair, Review } from '../schema/repair.ts';
import type { ReportRun } from '../schema/report.ts';
import type { PlannedSite } from '../verify/run/plan.ts';

/** A file's whole new text. The original's byte order mark and line endings are put back. */
export interface FileText {
  file: string;
  text: string;
}

export interface Proposal {
  /** One imperative line. */
  title: string;
  files: FileText[];
  /** New test files. They are shown beside the patch, and are never run. */
  tests?: FileText[];
  assumptions?: string[];
}

export interface ProposalRequest {
  spec: ChangeSpec;
  /** Broken sites that no pattern repaired. Their spans are offsets into `source`. */
  sites: PlannedSite[];
  /** The repository with the earlier repairs applied. */
  source: FileSource;
  /** The files that a proposal may change. Version bumps are added for it. */
  editable: string[];
  /** The runs that show the break. Never those on the held-back payloads. */
  runs: ReportRun[];
  /** Earlier proposals for these sites, with why each was turned down. */
  rejected: { proposal: Proposal; reason: string }[];
}

/** Gives nothing when it has no proposal. If it throws, the repair goes on without it. */
export type Propose = (request: ProposalRequest) => Promise<Proposal | undefined>;

export interface ReviewRequest {
  spec: ChangeSpec;
  /** It has passed every mechanical check. */
  repair: Repair;
  /** The original before the change (`old`) against the patch after it (`new`). Never the held-back payloads. */
  runs: ReportRun[];
  earlier: Attempt[];
}

/** Anything but `approve` holds the patch back; `revise` asks `propose` again. Giving nothing or throwing abstains. */
export type Reviewer = (request: ReviewRequest) => Promise<Review | undefined>;

export interface RepairHooks {
  propose?: Propose;
  review?: Reviewer;
  /** How often `propose` is asked about one group of sites. The default is 3. */
  proposals?: number;
}
