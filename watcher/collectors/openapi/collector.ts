import { z } from 'zod';
import { GITHUB_REPOSITORY } from '../../../net/github/client.ts';
import { webUrl } from '../../../net/urls.ts';
import type { Collector } from '../../collector.ts';
import type * as tasks from './compute.ts';
import { collectFromGitHub, latestOnGitHub } from './github.ts';
import { draftSunsets } from './standing.ts';
import { type OpenApiOptions, type OpenApiState, optionsSchema } from './state.ts';
import { collectFromWeb, latestOnWeb } from './web.ts';

function isGitHubFile(location: string): boolean {
  const [, repository = '', file = ''] = /^github:([^/]+\/[^/]+)\/(.+)$/.exec(location) ?? [];
  return GITHUB_REPOSITORY.test(repository) && file.split('/').every((segment) => !/^\.{0,2}$/.test(segment));
}

const moved = ({ baseline, drafted, since, isInherited }: OpenApiState): OpenApiState => ({
  drafted,
  since,
  isInherited,
  baseline: baseline && {
    ...baseline,
    position: undefined,
    files: baseline.files.map((file) => ({ ...file, tag: {} })),
  },
});

export default {
  location: z
    .string()
    .trim()
    .refine((text) => isGitHubFile(text) || webUrl(text), 'must be an http or https URL, or github:OWNER/REPO/PATH')
    .transform((text) => (isGitHubFile(text) ? text : Object.assign(new URL(text), { hash: '' }).href)),
  options: optionsSchema,
  moved,
  inherited: (state) => ({ ...moved(state), since: undefined, isInherited: true }),
  collect(context) {
    const collect = isGitHubFile(context.source.location) ? collectFromGitHub : collectFromWeb;
    return collect(context, context.state ?? { drafted: 0 });
  },
  async collectOnce(context) {
    const latest = isGitHubFile(context.source.location) ? latestOnGitHub : latestOnWeb;
    return draftSunsets(context, await latest(context));
  },
} satisfies Collector<OpenApiOptions, OpenApiState, typeof tasks>;
