import { type Command, Option } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { CHANNEL_TOPICS, DELIVERY_STATES, WEBHOOK_FORMATS } from '../../schema/notice.ts';
import type { Delivery, IssuedWebhook, Webhook } from '../../schema/resources/webhooks.ts';
import { plural } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { commaList, minSeverityOption, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { renderDeliveries, renderDelivery, renderWebhooks } from '../render/webhooks.ts';
import { variable } from '../variables.ts';

type Options = Record<string, string | undefined>;

const isDeliveryId = (id: string) => id.startsWith('msg_');
const secretOption = () => new Option('--secret-env <variable>', 'sign with the secret in this environment variable');

function withSettings(command: Command): Command {
  return command
    .option('--url <url>', 'where to send')
    .addOption(new Option('--url-env <variable>', 'take the URL from this environment variable').conflicts('url'))
    .option('--name <name>', "a team channel's name, or that of a subscription's second webhook")
    .addOption(new Option('--format <format>', 'by default, what the URL suggests').choices(WEBHOOK_FORMATS))
    .option('--topics <topics>', `what a channel hears, with commas: ${CHANNEL_TOPICS.join(', ')}`, commaList)
    .option('--providers <ids>', 'the providers that a channel follows, with commas; "" for all', commaList)
    .addOption(minSeverityOption('a channel hears only of releases this severe'));
}

function settingsOf({ url, urlEnv, name, format, topics, providers, minSeverity, secretEnv }: Options) {
  return {
    url: urlEnv ? variable(urlEnv) : url,
    name,
    format,
    topics,
    providers,
    minSeverity,
    secret: secretEnv && variable(secretEnv),
  };
}

async function change(id: string, body: object, command: Command): Promise<void> {
  print(command, await connect().patch<Webhook>(apiPath`/v1/webhooks/${id}`, body), (webhook) =>
    renderWebhooks([webhook]),
  );
}

function managing(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list webhooks and team channels')
    .option('--subscription <id>', "only this subscription's")
    .action(async ({ subscription }: Options, self: Command) => {
      print(self, await connect().list<Webhook>('/v1/webhooks', { subscriptionId: subscription }), ({ items }) =>
        items.length > 0
          ? renderWebhooks(items)
          : `There are none. To add a team channel: ${commandName()} webhooks add --name NAME --url URL`,
      );
    });

  withSettings(command.command('add'))
    .description('add a team channel, or a webhook to a subscription')
    .option('--subscription <id>', "send this subscription's feed")
    .addOption(secretOption())
    .action(async (options: Options, self: Command) => {
      const settings = settingsOf(options);
      if (!settings.url) throw new HeadwaterError('input', 'Say where to send, with --url or --url-env.');
      const added = await connect().post<IssuedWebhook>('/v1/webhooks', {
        ...settings,
        subscriptionId: options.subscription,
      });
      const secret =
        added.format === 'standard' && !settings.secret ? `Its secret, shown only now: ${added.secret}\n` : '';
      print(
        self,
        added,
        () => `${renderWebhooks([added])}\n\n${secret}Try it: ${commandName()} webhooks test ${added.id}`,
      );
    });

  withSettings(command.command('change <id>'))
    .description('change where it sends, or what it hears')
    .action((id: string, options: Options, self: Command) => change(id, settingsOf(options), self));

  command
    .command('disable <id>')
    .description('stop sending, and hold its deliveries')
    .action((id: string, _, self: Command) => change(id, { enabled: false }, self));

  command
    .command('enable <id>')
    .description('send again, starting with what was held')
    .action((id: string, _, self: Command) => change(id, { enabled: true }, self));

  command
    .command('rotate <id>')
    .description('replace its signing secret')
    .option('--overlap <hours>', 'how long the old secret signs as well; 0 after a leak', wholeNumber(0, 720), 24)
    .addOption(secretOption())
    .action(async (id: string, { overlap, secretEnv }: { overlap: number; secretEnv?: string }, self: Command) => {
      const body = { overlapHours: overlap, secret: secretEnv && variable(secretEnv) };
      print(self, await connect().post<IssuedWebhook>(apiPath`/v1/webhooks/${id}/rotate`, body), ({ secret }) => {
        const old =
          overlap > 0
            ? `The old secret signs as well for ${plural(overlap, 'hour')}.`
            : 'No old secret signs any more.';
        return secretEnv ? old : `Its new secret, shown only now: ${secret}\n${old}`;
      });
    });

  command
    .command('remove <id>')
    .description('remove it, with its deliveries')
    .action(async (id: string, _, self: Command) => {
      await connect().delete(apiPath`/v1/webhooks/${id}`);
      print(self, { id }, () => `Removed ${id}.`);
    });
}

function delivering(command: Command): void {
  command
    .command('test <id>')
    .description("send a test message, and show the receiver's answer; exits 1 if it fails")
    .action(async (id: string, _, self: Command) => {
      const delivery = await connect().post<Delivery>(apiPath`/v1/webhooks/${id}/test`);
      print(self, delivery, renderDelivery);
      if (delivery.state !== 'delivered') process.exitCode = 1;
    });

  command
    .command('log')
    .description('list deliveries, newest first, or show the attempts of one')
    .argument('[id]', "a webhook's or a delivery's")
    .addOption(new Option('--state <state>', 'only these').choices(DELIVERY_STATES))
    .option('--limit <number>', 'how many', wholeNumber(1), 20)
    .action(async (id: string | undefined, { state, limit }: { state?: string; limit: number }, self: Command) => {
      if (id && isDeliveryId(id))
        return print(self, await connect().get<Delivery>(apiPath`/v1/deliveries/${id}`), renderDelivery);
      print(self, await connect().list<Delivery>('/v1/deliveries', { webhookId: id, state }, limit), ({ items }) =>
        items.length > 0 ? renderDeliveries(items) : 'There are no such deliveries.',
      );
    });

  command
    .command('replay')
    .description('send a delivery again, or all that a webhook has not received')
    .argument('<id>', "a delivery's or a webhook's")
    .action(async (id: string, _, self: Command) => {
      if (isDeliveryId(id))
        return print(self, await connect().post<Delivery>(apiPath`/v1/deliveries/${id}/replay`), renderDelivery);
      const replayed = await connect().post<{ count: number }>(apiPath`/v1/webhooks/${id}/replay`);
      print(self, replayed, ({ count }) => `Queued ${plural(count, 'delivery', 'deliveries')}.`);
    });
}

export default function (command: Command): void {
  managing(command);
  delivering(command);
}
