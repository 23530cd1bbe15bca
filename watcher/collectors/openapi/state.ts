import { z } from 'zod';
import type { Validators } from '../../../net/http.ts';
import { webUrl } from '../../../net/urls.ts';
import type { Citation } from '../../../schema/changespec.ts';
import type { CollectContext } from '../../collector.ts';
import type * as tasks from './compute.ts';

const origin = z
  .string()
  .trim()
  .refine((text) => webUrl(text) !== undefined, 'must be an http or https origin');

export const optionsSchema = z.strictObject({
  /** For a file on GitHub. By default, the repository's default branch. */
  branch: z.string().trim().min(1).optional(),
  /** A file of example payloads: a URL, or else a path in the repository or relative to the document's URL. */
  examples: z.string().trim().min(1).optional(),
  /** Origins that `$ref`s may lead to, besides the document's own. */
  allowRefs: z.array(origin).optional(),
});

/** What lets a file be known as unchanged without downloading it. */
export interface FileTag extends Validators {
  /** Git's hash of the file. */
  blob?: string;
}

export interface KnownFile {
  /** Empty for the root document. */
  name: string;
  citation: Citation;
  /** As its answer declared it. Empty for UTF-8. */
  charset?: string;
  tag: FileTag;
  size: number;
  /** The other files that it refers to. */
  addresses: string[];
}

export interface Commit {
  sha: string;
  /** ISO 8601. */
  date: string | undefined;
}

/** Where a revision of a file on GitHub was read. */
export interface GitHubPosition {
  commit: Commit;
  path: string;
}

export interface DocumentRevision {
  /** The root document, then its parts. */
  files: KnownFile[];
  examples?: Citation;
  version?: string;
  /** The date and the commit or hash at which its content was first seen. */
  mark: string;
  position?: GitHubPosition;
}

export interface OpenApiState {
  baseline?: DocumentRevision;
  /** The baseline is another source's, and may be of another API. */
  isInherited?: boolean;
  /** How many steps were drafted, which tells apart the returns of one revision. */
  drafted: number;
  /** The commit or hash of a revision that removes most of the API or its end, until a second capture bears it out. */
  held?: string;
  /** The `since` that has been backfilled from. */
  since?: string;
  /** Those of the list of commits, once all of it has been read. */
  validators?: Validators;
  lifecycle?: string;
}

export type OpenApiOptions = z.infer<typeof optionsSchema>;
export type OpenApiContext = CollectContext<OpenApiOptions, OpenApiState, typeof tasks>;
