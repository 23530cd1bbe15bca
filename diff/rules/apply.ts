// A rule as a change reports it: its id, its severity and its words.
import type { Severity } from '../../schema/vocabulary.ts';
import { type Direction, RULES, type RuleName, SDK_RULE_IDS } from './table.ts';

type Gap = 'detail' | 'before' | 'after';

export function severityOfRule(name: RuleName, direction?: Direction): Severity {
  const { severity } = RULES[name];
  const found = typeof severity === 'string' ? severity : direction && severity[direction];
  if (!found) throw new Error(`The rule ${name} does not apply to the direction ${direction}.`);
  return found;
}

export function isDirectedRule(name: RuleName): boolean {
  return typeof RULES[name].severity !== 'string';
}

/** As in `response-property-removed` and `operation-removed`. */
export function ruleId(name: RuleName, direction?: Direction): string {
  return isDirectedRule(name) ? `${direction}-${name}` : name;
}

export function sdkRuleId(name: RuleName, direction: Direction): string {
  return SDK_RULE_IDS[name]?.replace('{direction}', direction) ?? ruleId(name, direction);
}

/** Continues a sentence about the target, as in "changed from string to number". */
export function wordsOfRule(name: RuleName, detailOf: (gap: Gap) => string): string {
  return RULES[name].says.replace(/\{(detail|before|after)\}/g, (_, gap: Gap) => detailOf(gap));
}
