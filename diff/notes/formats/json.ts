// JSON Feed, and the answer of GitHub's releases API.
import { z } from 'zod';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import { describeIssues } from '../../../platform/validate.ts';
import { saysWithdrawn } from '../model/heading.ts';
import type { NotedRelease, Notes } from '../model/notes.ts';
import { bodyBlocks } from './body.ts';
import { readPost } from './post.ts';

const text = z.string().nullish();

const feedSchema = z.object({
  items: z.array(
    z.object({
      id: z.union([z.string(), z.number()]).nullish(),
      title: text,
      content_html: text,
      content_text: text,
      summary: text,
      date_published: text,
      date_modified: text,
      tags: z.array(z.string()).nullish(),
    }),
  ),
});

const releasesSchema = z.array(
  z.object({
    tag_name: z.string(),
    name: text,
    body: text,
    draft: z.boolean().nullish(),
    prerelease: z.boolean().nullish(),
    published_at: text,
  }),
);

export async function readJson(source: string): Promise<Notes> {
  let json: object;
  try {
    json = JSON.parse(source);
  } catch (cause) {
    throw new HeadwaterError('input', `it is not valid JSON (${messageOf(cause)})`, { cause });
  }
  if (Array.isArray(json) || 'tag_name' in json)
    return { format: 'github', releases: await readReleases(json), warnings: [] };
  return { format: 'jsonfeed', releases: await readFeed(json), warnings: [] };
}

function shaped<Shape>(schema: z.ZodType<Shape>, json: unknown): Shape {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  throw new HeadwaterError(
    'input',
    `it is neither a JSON Feed nor a list of GitHub releases (${describeIssues(error)})`,
  );
}

function readFeed(json: object): Promise<NotedRelease[]> {
  const posts = shaped(feedSchema, json).items.map(async (item, index) => {
    const field = (['content_html', 'content_text', 'summary'] as const).find((name) => item[name]) ?? 'title';
    return readPost({
      title: item.title ?? '',
      id: item.id?.toString(),
      published: item.date_published ?? item.date_modified ?? undefined,
      tags: item.tags ?? [],
      line: 1,
      pointer: `/items/${index}/${field}`,
      blocks: await bodyBlocks(item[field] ?? ''),
    });
  });
  return Promise.all(posts);
}

async function readReleases(json: object): Promise<NotedRelease[]> {
  const { markdownBlocks } = await import('./markdown.ts');
  return shaped(releasesSchema, [json].flat()).flatMap((item, index): NotedRelease[] => {
    // Only those who can push see drafts.
    if (item.draft) return [];
    const release = readPost({
      title: item.name || item.tag_name,
      tag: item.tag_name,
      id: item.tag_name,
      published: item.published_at ?? undefined,
      tags: [],
      line: 1,
      pointer: Array.isArray(json) ? `/${index}/body` : '/body',
      blocks: markdownBlocks(item.body ?? ''),
    });
    const yanked = saysWithdrawn(item.name ?? '');
    return [{ ...release, stage: yanked ? 'yanked' : item.prerelease ? 'prerelease' : release.stage }];
  });
}
