import type { Command } from 'commander';
import { CONFIG_FILE } from '../../checkout/config.ts';
import { commitAndFolderOf } from '../../checkout/identity.ts';
import { commandName } from '../../platform/command-name.ts';
import { loadCatalog, providerFolders } from '../../providers/catalog.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { dataFolder } from '../folders.ts';
import {
  addWorkflowOptions,
  planWorkflows,
  tokenSecretOf,
  type WorkflowFlags,
  type WrittenWorkflow,
  writeWorkflow,
} from '../github/workflows.ts';
import { commaList } from '../options.ts';
import { print } from '../output.ts';
import { type Subscribed, type SubscribeOptions, subscribe } from '../repository/subscribe.ts';

const WORKFLOW_WORDS: Record<WrittenWorkflow['state'], string> = {
  written: 'Wrote, for you to commit:',
  unchanged: 'Up to date:',
  kept: 'Left as it is (delete it to have it written anew):',
};

function render(result: Subscribed & { workflows: WrittenWorkflow[] }, tokenSecret: string): string {
  const { repository, id, server, created, providers, sdks, tokenFile, warnings, workflows } = result;
  const rows = providers.map((provider) => {
    const own = sdks.filter((sdk) => sdk.provider === provider);
    const installed = own.map(({ ecosystem, name, version }) => `${ecosystem}:${name} ${version ?? '(any version)'}`);
    return [provider, installed.join(', ') || 'no SDK'].map(oneLine);
  });
  const isLoopback = /\/\/(127\.|\[::1\])/.test(server);
  const forCi = [
    'In CI, set both:',
    `  HEADWATER_URL    ${isLoopback ? 'an address of this server that CI can reach' : server}`,
    `  ${tokenSecret}  as a secret: ${tokenFile ? `the content of ${tokenFile}` : 'the token that you gave'}`,
  ];
  return [
    `${created ? 'Subscribed' : 'Updated'} ${paint('bold', oneLine(repository))} at ${server}, as ${oneLine(id)}.`,
    table(['Provider', 'Installed'], rows),
    ...warnings.map((warning) => paint('yellow', oneLine(warning))),
    `Commit ${CONFIG_FILE}: it names the server and pins its signing key, and holds no secret.`,
    ...workflows.map(({ file, state }) => `${WORKFLOW_WORDS[state]} ${oneLine(file)}`),
    forCi.join('\n'),
    `The server compares each installed version with the latest, and a person reviews what it finds.\nNext: ${commandName()} pull`,
  ].join('\n\n');
}

export default function (command: Command): void {
  command
    .argument('[dir]', 'the repository', '.')
    .option('--server <url>', `the server (default: HEADWATER_URL, that of ${CONFIG_FILE}, or this machine's)`)
    .option('--repository <name>', "its name on the server (default: that of the git remote, or the folder's)")
    .option('--provider <id>', 'also subscribe to this provider; repeat it for several', commaList)
    .option('--without <id>', 'leave this provider out; repeat it for several', commaList)
    .option('--trust-new-key', 'pin the signing key of a server that was set up anew');
  addWorkflowOptions(command).action(async (dir: string, options: SubscribeOptions & WorkflowFlags) => {
    const planned = await planWorkflows(dir, options);
    const catalog = await loadCatalog({ folders: providerFolders(dataFolder()) });
    const subscribed = await subscribe(dir, catalog, options);
    const result = { ...subscribed, workflows: await Promise.all(planned.map(writeWorkflow)) };
    const tokenSecret = tokenSecretOf(planned.length > 0 ? commitAndFolderOf(dir).folder : '.');
    print(command, result, () => render(result, tokenSecret));
  });
}
