// The words for the rule that promotes mechanical specs.
import type { RuleInForce } from '../schema/resources/review.ts';
import { RULE_ACTOR } from '../schema/vocabulary.ts';

const LIMITS = { breaking: '', risky: ' with no breaking change', info: ' with no breaking or risky change' };

export function describeRule(rule: RuleInForce['rule']): string {
  if (!rule) return 'The rule is off: only a person promotes.';
  const { providers, maxSeverity, setBy, setAt } = rule;
  const whose = providers.length > 0 ? providers.join(', ') : 'every provider';
  return `Mechanical specs of ${whose}${LIMITS[maxSeverity]} are promoted by rule. ${setBy} set it on ${setAt.slice(0, 10)}.`;
}

/** Who made a decision, as a reader is told. */
export const deciderName = (actor: string) => (actor === RULE_ACTOR ? 'the promotion rule (not a person)' : actor);
