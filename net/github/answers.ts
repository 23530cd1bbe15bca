// The parts of GitHub's REST answers that Headwater reads.
import { z } from 'zod';

const releaseSchema = z.object({
  id: z.number(),
  tag_name: z.string(),
  name: z.string().nullish(),
  body: z.string().nullish(),
  draft: z.boolean().default(false),
  prerelease: z.boolean().default(false),
  published_at: z.string().nullish(),
  html_url: z.string().optional(),
});

const commitSchema = z.object({
  sha: z.string(),
  commit: z.object({ message: z.string().optional(), committer: z.object({ date: z.string() }).nullish() }),
});

export const releasesSchema = z.array(releaseSchema);
export const commitsSchema = z.array(commitSchema);
export const treeSchema = z.object({
  sha: z.string(),
  truncated: z.boolean().default(false),
  tree: z.array(z.object({ path: z.string(), type: z.string(), sha: z.string(), size: z.number().optional() })),
});

export type GitHubRelease = z.infer<typeof releaseSchema>;
export type GitHubCommit = z.infer<typeof commitSchema>;
export type GitHubTree = z.infer<typeof treeSchema>;
