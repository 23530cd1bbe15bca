import { RULE_FAMILIES, type Rule, SDK_RULE_IDS } from '../../diff/rules/table.ts';
import { generatedPage, referenceTable } from './markdown.ts';

const INTRODUCTION = `One table judges OpenAPI documents and SDK releases, from the consumer's side. A **request** is what the consumer
sends, and a **response** is what it receives, which includes a webhook's payload. Where a rule has a severity for each
direction, its id in a spec starts with that direction: \`response-property-removed\`. An id that differs for SDKs is
given in brackets. A finding may be lowered from this table, for [documents](../../../diff/openapi/README.md) and
[SDKs](../../../diff/sdk/README.md).`;

const SEVERITIES = [
  ['Severity', 'Means'],
  ['breaking', 'Code that was right under the old version can fail under the new one'],
  ['risky', 'That depends on what the provider enforces or on how strict the consumer is'],
  ['info', 'Code that was right stays right'],
];

function idsOf(name: string): string {
  const sdkId = new Map(Object.entries(SDK_RULE_IDS)).get(name)?.replace('{direction}-', '');
  const remark = sdkId === name ? 'no direction' : `\`${sdkId}\``;
  return `\`${name}\`${sdkId ? ` (SDK: ${remark})` : ''}`;
}

function tableOf(rules: [string, Rule][], headings: string[], cellsOf: (rule: Rule) => string[]): string[] {
  const rows = rules.map(([name, rule]) => [idsOf(name), ...cellsOf(rule), rule.says.replace(/\{(\w+)\}/g, '_$1_')]);
  return rows.length > 0 ? [referenceTable([['Rule', ...headings, 'The target…'], ...rows])] : [];
}

export function ruleReference(): string {
  const sections = Object.entries(RULE_FAMILIES).flatMap(([family, table]) => {
    const rules = Object.entries<Rule>(table);
    const isDirected = ([, { severity }]: [string, Rule]) => typeof severity !== 'string';
    const cellsOf = ({ severity }: Rule) =>
      typeof severity === 'string' ? [severity] : [severity.request ?? '', severity.response ?? ''];
    return [
      `## ${family}`,
      ...tableOf(
        rules.filter((rule) => !isDirected(rule)),
        ['Severity'],
        cellsOf,
      ),
      ...tableOf(rules.filter(isDirected), ['Request', 'Response'], cellsOf),
    ];
  });
  return generatedPage('Rules', 'diff/rules/table.ts', [INTRODUCTION, referenceTable(SEVERITIES), ...sections]);
}
