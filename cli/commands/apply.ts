import type { Command } from 'commander';
import { z } from 'zod';
import { parseInput } from '../../platform/validate.ts';
import { type Applied, desiredStateSchema } from '../../schema/resources/apply.ts';
import { oneLine } from '../../text/markdown.ts';
import { parseSettingsYaml } from '../../text/yaml.ts';
import { connect } from '../connect.ts';
import { readUserFile } from '../files.ts';
import { print } from '../output.ts';
import { variable } from '../variables.ts';

const MAX_BYTES = 4 * 1024 * 1024;

const receiver = z.looseObject({ url: z.unknown(), secret: z.unknown() }).partial();
const receiversSchema = z.looseObject({
  subscriptions: z.array(z.looseObject({ webhook: receiver.optional() })).nullish(),
  channels: z.array(receiver).nullish(),
});
const referenceSchema = z.strictObject({ env: z.string() });

/** A webhook's `url` or `secret` may be `{ env: NAME }`, so that the file can be kept in git. */
function withVariables(written: unknown, file: string): unknown {
  const state = parseInput(receiversSchema, written, file);
  const webhooks = state.subscriptions?.map(({ webhook }) => webhook) ?? [];
  for (const entry of [...(state.channels ?? []), ...webhooks].filter((each) => each !== undefined)) {
    for (const key of ['url', 'secret'] as const) {
      const name = referenceSchema.safeParse(entry[key]).data?.env;
      if (name !== undefined) entry[key] = variable(name);
    }
  }
  return state;
}

const MORE_HELP = `
The whole file is checked before anything changes. A list that it does not have is left alone.
A url or secret may be { env: NAME }, which is read from this command's environment. A secret is
"whsec_" and the base64 of 24 to 64 bytes; without one, a secret is made and printed once, as is a new
subscription's token. The file manages each subscription's webhook named "default", and no other.`;

export default function (command: Command): void {
  command
    .argument('<file>', 'a YAML file with `sources`, `subscriptions` and `channels`')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--prune', "also remove what the file's lists leave out")
    .addHelpText('after', MORE_HELP)
    .action(async (file: string, { dryRun, prune }: { dryRun?: boolean; prune?: boolean }) => {
      const written = parseSettingsYaml(await readUserFile(file, MAX_BYTES), file);
      const body = parseInput(desiredStateSchema, withVariables(written, file), file);
      const applied = await connect().call<Applied>('POST', '/v1/apply', { body, query: { dryRun, prune } });
      print(command, applied, ({ items }) => {
        const changes = items.filter(({ action }) => action !== 'unchanged');
        const shown = (what: string, value?: string) => (value ? `; its ${what}, shown only now: ${value}` : '');
        const lines = changes.map(
          ({ action, type, name, token, secret }) =>
            `${dryRun ? 'would have ' : ''}${action} ${type} ${oneLine(name)}${shown('token', token)}${shown('secret', secret)}`,
        );
        const tally = `${changes.length} ${dryRun ? 'would change' : 'changed'}, ${items.length - changes.length} unchanged.`;
        return [...lines, tally].join('\n');
      });
    });
}
