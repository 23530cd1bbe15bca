import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import type { HttpClient } from '../../net/http.ts';
import { createHttpClient } from '../../net/http-client.ts';
import { openModel } from '../../net/model/model.ts';
import { publicUrl, webUrl } from '../../net/urls.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { parseInput } from '../../platform/validate.ts';
import { type AppliesTo, type ChangeSpec, providerIdSchema } from '../../schema/changespec.ts';
import { charsetOf } from '../../text/decode.ts';
import { draftFromGuide, MAX_GUIDE_BYTES } from '../../watcher/prose/draft.ts';
import { connect } from '../connect.ts';
import { readUserFile } from '../files.ts';
import { note, print } from '../output.ts';
import { renderSpec } from '../render/spec.ts';
import { renderNewDraft } from '../review-targets.ts';

interface Options {
  provider: string;
  package?: string;
  from?: string;
  to?: string;
  submit?: boolean;
}

export default function (command: Command): void {
  command
    .argument('<guide>', 'a file or URL: a migration guide, an announcement or release notes')
    .requiredOption('--provider <id>', 'whose API it is about')
    .option('--package <name>', 'the SDK that it is about, as npm:NAME or pypi:NAME; needs --to')
    .option('--from <version>', 'the version that it leads from')
    .option('--to <version>', 'the version that it leads to')
    .option('--submit', 'put the draft and the guide in the review queue')
    .action(async (location: string, options: Options) => {
      const provider = parseInput(providerIdSchema, options.provider, '--provider');
      const about = { provider, from: options.from ?? null, to: options.to, appliesTo: appliesToOf(options) };
      const http = createHttpClient({ allowHosts: [], env: process.env });
      try {
        const model = openModel(process.env, http, note);
        if (!model) note('No model is configured (HEADWATER_MODEL), so this is what is read without one.');
        const guide = await readGuide(location, http);
        const spec = await draftFromGuide({ ...guide, ...about }, model, new Date());
        if (!options.submit) return print(command, spec, () => renderSpec(spec, { all: true }));
        const server = connect();
        await server.post('/v1/artifacts', guide.bytes);
        print(command, await server.post<ChangeSpec>('/v1/changespecs', spec), renderNewDraft);
      } finally {
        await http.close();
      }
    });
}

function appliesToOf({ package: named, from, to }: Options): AppliesTo | undefined {
  if (!named) return undefined;
  const ecosystem = (['npm', 'pypi'] as const).find((prefix) => named.startsWith(`${prefix}:`));
  if (!ecosystem || !to) throw new HeadwaterError('input', '--package takes npm:NAME or pypi:NAME, and needs --to.');
  return { packages: [{ ecosystem, name: named.slice(ecosystem.length + 1), from, to }] };
}

async function readGuide(location: string, http: HttpClient) {
  const url = webUrl(location);
  if (!url)
    return {
      name: path.basename(location),
      url: pathToFileURL(location).href,
      bytes: await readUserFile(location, MAX_GUIDE_BYTES),
    };
  const answer = await http.get(location, { trustOrigin: location, maxBytes: MAX_GUIDE_BYTES });
  return { name: url.host + url.pathname, url: publicUrl(url), bytes: answer.bytes, charset: charsetOf(answer) };
}
