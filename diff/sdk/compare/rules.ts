import type { Change } from '../../../schema/changespec.ts';
import type { Severity } from '../../../schema/vocabulary.ts';

export type Direction = 'request' | 'response';

export interface Rule {
  action: Change['action'];
  /** One severity, or one for what the consumer sends and one for what it receives. */
  severity: Severity | Record<Direction, Severity>;
  /** Follows the subject's name in a summary. */
  says: string;
}

function rule(action: Rule['action'], says: string, severity: Severity, response?: Severity): Rule {
  return { action, says, severity: response ? { request: severity, response } : severity };
}

/** A rule that has a direction is reported as `request-…` or `response-…`. */
export const RULES = {
  'property-removed': rule('removed', 'was removed', 'breaking', 'breaking'),
  'property-added': rule('added', 'was added', 'info', 'info'),
  'required-property-added': rule('added', 'was added, and is required', 'breaking', 'info'),
  'property-became-required': rule('changed', 'is now required', 'breaking', 'info'),
  'property-became-optional': rule('changed', 'is now optional', 'info', 'risky'),
  'became-nullable': rule('changed', 'can now be null', 'info', 'risky'),
  'became-not-nullable': rule('changed', 'can no longer be null', 'breaking', 'info'),
  'type-changed': rule('changed', 'changed type', 'breaking', 'breaking'),
  'type-widened': rule('changed', 'has a wider type', 'info', 'risky'),
  'type-narrowed': rule('changed', 'has a narrower type', 'breaking', 'info'),
  'values-restricted': rule('changed', 'is now limited to listed values', 'risky', 'info'),
  'value-removed': rule('removed', 'no longer has the value', 'breaking', 'risky'),
  'value-replaced': rule('moved', 'changed its value', 'breaking', 'breaking'),
  'value-added': rule('added', 'has the new value', 'info', 'risky'),
  'event-removed': rule('removed', 'is no longer sent', 'breaking'),
  'event-added': rule('added', 'is a new event', 'info'),
  'module-removed': rule('removed', 'can no longer be imported', 'breaking'),
  'module-added': rule('added', 'is a new module', 'info'),
  'symbol-removed': rule('removed', 'was removed', 'breaking'),
  'symbol-added': rule('added', 'was added', 'info'),
  'type-removed': rule('removed', 'is no longer exported as a type', 'risky'),
  'call-removed': rule('removed', 'can no longer be called', 'breaking'),
  'constructor-removed': rule('removed', 'can no longer be constructed', 'breaking'),
  'overload-removed': rule('changed', 'lost an overload', 'risky'),
  'parameter-removed': rule('removed', 'was removed', 'breaking'),
  'parameter-renamed': rule('moved', 'was renamed', 'breaking'),
  'parameter-reordered': rule('changed', 'changed position', 'breaking'),
  'parameter-added': rule('added', 'was added', 'info'),
  'required-parameter-added': rule('added', 'was added, and is required', 'breaking'),
  'parameter-became-required': rule('changed', 'is now required', 'breaking'),
  deprecated: rule('deprecated', 'is deprecated', 'risky'),
  'api-version-changed': rule('changed', 'changed', 'risky'),
  'engine-narrowed': rule('changed', 'changed', 'breaking'),
  'module-format-removed': rule('removed', 'no longer works', 'breaking'),
  'types-removed': rule('removed', 'no longer ships types', 'risky'),
  'untyped-major-release': rule('changed', 'has a new major version, and no types to compare', 'risky'),
  'untyped-release': rule('changed', 'has a new version, and no types to compare', 'info'),
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;
