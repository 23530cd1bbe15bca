import { RULE_FAMILIES, type Rule, SDK_RULE_IDS } from '../diff/rules/table.ts';

const INTRODUCTION = `# Rules

<!-- Generated from diff/rules/table.ts by \`npm run generate\`. -->

One table judges both [OpenAPI documents](openapi.md) and [SDK releases](sdk-diff.md), and those pages say when a
finding is lowered from it. Severity is judged from the consumer's side. A **request** is what the consumer sends, and a
**response** is what it receives, so the payload of a webhook or a callback is a response. Where a rule has a severity
for each direction, its id in a spec starts with that direction: \`response-property-removed\`. A few rules have another
id in the spec of an SDK, which is given in brackets.
`;

const SEVERITIES = [
  ['Severity', 'Means'],
  ['breaking', 'Code that was right under the old version can fail under the new one'],
  ['risky', 'That depends on what the provider enforces or on how strict the consumer is'],
  ['info', 'Code that was right stays right'],
];

/** Aligned as the formatter would have it. */
function markdownTable([heading = [], ...rows]: string[][]): string {
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]) => `| ${widths.map((width, column) => cells[column]?.padEnd(width)).join(' | ')} |`;
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

function idsOf(name: string): string {
  const sdkId = new Map(Object.entries(SDK_RULE_IDS)).get(name)?.replace('{direction}-', '');
  const remark = sdkId === name ? 'no direction' : `\`${sdkId}\``;
  return `\`${name}\`${sdkId ? ` (SDK: ${remark})` : ''}`;
}

function tableOf(rules: [string, Rule][], headings: string[], cellsOf: (rule: Rule) => string[]): string[] {
  const rows = rules.map(([name, rule]) => [idsOf(name), ...cellsOf(rule), rule.says.replace(/\{(\w+)\}/g, '_$1_')]);
  return rows.length > 0 ? [markdownTable([['Rule', ...headings, 'The target…'], ...rows])] : [];
}

/** The text of docs/rules.md. */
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
  return `${INTRODUCTION}\n${[markdownTable(SEVERITIES), ...sections].join('\n\n')}\n`;
}
