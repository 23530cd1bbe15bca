import { type Command, Option } from 'commander';
import type { RuleInForce } from '../../schema/resources/review.ts';
import { SEVERITIES, type Severity } from '../../schema/vocabulary.ts';
import { describeRule } from '../../specs/promotion-rule.ts';
import { oneLine } from '../../text/markdown.ts';
import { plural } from '../../text/words.ts';
import { connect } from '../connect.ts';
import { commaList } from '../options.ts';
import { print } from '../output.ts';

const PATH = '/v1/promotion-rule';

function renderRule({ rule, promoted }: RuleInForce): string {
  return oneLine(describeRule(rule)) + (promoted ? `\nIt promoted ${plural(promoted, 'waiting draft')}.` : '');
}

export default function (command: Command): void {
  command
    .command('show', { isDefault: true })
    .description('show the rule')
    .action(async (_, self: Command) => print(self, await connect().get<RuleInForce>(PATH), renderRule));

  command
    .command('set')
    .description('promote specs that come from comparing SDKs or OpenAPI documents, those that wait now included')
    .option('--providers <ids>', 'only of these providers, with commas', commaList)
    .addOption(new Option('--max-severity <severity>', 'leave stronger specs to a person').choices(SEVERITIES))
    .action(async ({ providers, maxSeverity }: { providers?: string[]; maxSeverity?: Severity }, self: Command) => {
      print(self, await connect().call<RuleInForce>('PUT', PATH, { body: { providers, maxSeverity } }), renderRule);
    });

  command
    .command('off')
    .description('turn the rule off; what it promoted stays in force')
    .action(async (_, self: Command) => print(self, await connect().call<RuleInForce>('DELETE', PATH), renderRule));
}
