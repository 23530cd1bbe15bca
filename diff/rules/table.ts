// Every rule of both differs, judged from the consumer's side. `request` is what the consumer sends and `response` what
// it receives, so the payload of a webhook is a response. docs/reference/generated/rules.md is made from it.
import type { Change } from '../../schema/changespec.ts';
import type { Severity } from '../../schema/vocabulary.ts';

export type Direction = 'request' | 'response';

export interface Rule {
  action: Change['action'];
  /** One severity, or one for each direction in which the rule applies. The direction then prefixes the rule's id. */
  severity: Severity | Partial<Record<Direction, Severity>>;
  /** Continues a sentence about the target. `{detail}`, `{before}` and `{after}` are filled in. */
  says: string;
  /** The rule that reports the same change made backwards, unless that is not worth reporting. */
  reverse?: string;
}

type Level = Severity | undefined;

const once = (action: Rule['action'], severity: Severity, says: string, reverse?: string): Rule => {
  return { action, severity, says, reverse };
};
const each = (action: Rule['action'], request: Level, response: Level, says: string, reverse?: string): Rule => {
  return { action, severity: { request, response }, says, reverse };
};

// biome-ignore format: one row for each rule
export const RULE_FAMILIES = {
  'Operations and webhooks': {
    'operation-removed': once('removed', 'breaking', 'was removed', 'operation-added'),
    'operation-added': once('added', 'info', 'was added', 'operation-removed'),
    'operation-moved': once('moved', 'breaking', 'moved to {after}', 'operation-moved'),
    'operation-id-changed': once('changed', 'info', 'changed its operationId from {before} to {after}', 'operation-id-changed'),
    'webhook-removed': once('removed', 'breaking', 'was removed', 'webhook-added'),
    'webhook-added': once('added', 'info', 'was added', 'webhook-removed'),
    'webhook-moved': once('moved', 'breaking', 'is now {after}', 'webhook-moved'),
  },
  Lifecycle: {
    deprecated: once('deprecated', 'info', 'is deprecated', 'reactivated'),
    reactivated: once('changed', 'info', 'is no longer deprecated', 'deprecated'),
    'sunset-announced': once('deprecated', 'risky', 'stops working on {after}', 'sunset-withdrawn'),
    'sunset-withdrawn': once('changed', 'info', 'is no longer due to stop on {before}', 'sunset-announced'),
    'sunset-advanced': once('deprecated', 'risky', 'stops working on {after}, earlier than {before}', 'sunset-postponed'),
    'sunset-postponed': once('deprecated', 'info', 'stops working on {after}, later than {before}', 'sunset-advanced'),
    'stability-lowered': once('changed', 'risky', 'went from {before} to {after}', 'stability-raised'),
    'stability-raised': once('changed', 'info', 'went from {before} to {after}', 'stability-lowered'),
  },
  'Servers and security': {
    'server-changed': once('moved', 'breaking', 'moved to {after}', 'server-changed'),
    'server-removed': once('removed', 'risky', 'was removed', 'server-added'),
    'server-added': once('added', 'info', 'was added', 'server-removed'),
    'security-required': once('changed', 'risky', 'is now required: {after}', 'security-waived'),
    'security-waived': once('changed', 'info', 'is no longer required', 'security-required'),
    'security-option-removed': once('removed', 'breaking', 'no longer accepts {before}; it takes {after}', 'security-option-added'),
    'security-option-added': once('added', 'info', 'also accepts {after}', 'security-option-removed'),
    'security-scope-added': once('changed', 'risky', 'also needs the scope {after}', 'security-scope-removed'),
    'security-scope-removed': once('changed', 'info', 'no longer needs the scope {before}', 'security-scope-added'),
    'security-url-changed': once('changed', 'breaking', 'changed its {detail} from {before} to {after}', 'security-url-changed'),
    'security-grant-removed': once('removed', 'risky', 'no longer offers the {detail} {before}', 'security-grant-added'),
    'security-grant-added': once('added', 'info', 'now offers the {detail} {after}', 'security-grant-removed'),
  },
  'Parameters and headers': {
    'parameter-removed': each('removed', 'breaking', 'risky', 'was removed', 'parameter-added'),
    'parameter-added': each('added', 'info', 'info', 'was added', 'parameter-removed'),
    'required-parameter-added': each('added', 'breaking', 'info', 'was added, and is required', 'parameter-removed'),
    'parameter-moved': each('moved', 'breaking', 'breaking', 'is now {after}', 'parameter-moved'),
    'parameter-became-required': each('changed', 'breaking', 'info', 'is now required', 'parameter-became-optional'),
    'parameter-became-optional': each('changed', 'info', 'breaking', 'is now optional', 'parameter-became-required'),
    'negotiation-header-required': once('changed', 'risky', 'must now be sent', 'negotiation-header-waived'),
    'negotiation-header-waived': once('changed', 'info', 'need no longer be sent', 'negotiation-header-required'),
    'parameter-style-changed': each('changed', 'breaking', 'breaking', 'is now written as {after}, not {before}', 'parameter-style-changed'),
  },
  'Bodies, media types and statuses': {
    'body-removed': each('removed', 'risky', 'breaking', 'was removed', 'body-added'),
    'body-added': each('added', 'info', 'info', 'was added', 'body-removed'),
    'body-became-required': each('changed', 'breaking', 'info', 'is now required', 'body-became-optional'),
    'body-became-optional': each('changed', 'info', 'risky', 'is now optional', 'body-became-required'),
    'media-type-removed': each('removed', 'breaking', 'breaking', 'is no longer {before}; it is {after}', 'media-type-added'),
    'media-type-added': each('added', 'info', 'info', 'can now be {after}', 'media-type-removed'),
    'success-status-removed': each('removed', 'risky', 'breaking', 'was removed; success is {after}', 'success-status-added'),
    'success-status-added': each('added', 'info', 'info', 'was added', 'success-status-removed'),
    'error-status-removed': each('removed', 'info', 'info', 'was removed', 'error-status-added'),
    'error-status-added': each('added', 'info', 'info', 'was added', 'error-status-removed'),
  },
  Properties: {
    'property-removed': each('removed', 'breaking', 'breaking', 'was removed', 'property-added'),
    'property-added': each('added', 'info', 'info', 'was added', 'property-removed'),
    'required-property-added': each('added', 'breaking', 'info', 'was added, and is required', 'property-removed'),
    'property-moved': each('moved', 'breaking', 'breaking', 'moved to {after}', 'property-moved'),
    'property-undocumented': each('removed', 'risky', 'risky', 'is no longer documented', 'property-added'),
    'property-became-required': each('changed', 'breaking', 'info', 'is now required', 'property-became-optional'),
    'property-became-optional': each('changed', 'info', 'breaking', 'is now optional', 'property-became-required'),
    'property-became-read-only': each('removed', 'risky', undefined, 'is now read-only', 'property-added'),
    'property-became-write-only': each('removed', undefined, 'breaking', 'is now write-only', 'property-added'),
  },
  'Types and values': {
    'type-changed': each('changed', 'breaking', 'breaking', 'changed from {before} to {after}', 'type-changed'),
    'type-narrowed': each('changed', 'breaking', 'info', 'narrowed from {before} to {after}', 'type-widened'),
    'type-widened': each('changed', 'info', 'breaking', 'widened from {before} to {after}', 'type-narrowed'),
    'type-declared': each('changed', 'risky', 'info', 'is now declared as {after}', 'type-undeclared'),
    'type-undeclared': each('changed', 'info', 'risky', 'is no longer declared as {before}', 'type-declared'),
    'became-nullable': each('changed', 'info', 'breaking', 'can now be null', 'became-not-nullable'),
    'null-documented': once('changed', 'info', 'is marked as nullable, which Swagger 2.0 could not express', 'became-not-nullable'),
    'became-not-nullable': each('changed', 'breaking', 'info', 'can no longer be null', 'became-nullable'),
    'enum-value-removed': each('removed', 'breaking', 'risky', 'lost the value {before}', 'enum-value-added'),
    'enum-value-added': each('added', 'info', 'risky', 'can now be {after}', 'enum-value-removed'),
    'enum-value-renamed': each('moved', 'breaking', 'breaking', 'now spells {before} as {after}', 'enum-value-renamed'),
    'known-value-removed': each('removed', 'risky', 'info', 'no longer lists {before} among its known values', 'known-value-added'),
    'known-value-added': each('added', 'info', 'info', 'now lists {after} among its known values', 'known-value-removed'),
    'constant-changed': each('moved', 'breaking', 'breaking', 'is now always {after}, not {before}', 'constant-changed'),
    'enum-imposed': each('changed', 'breaking', 'info', 'is now limited to {after}', 'enum-lifted'),
    'enum-lifted': each('changed', 'info', 'risky', 'is no longer limited to {before}', 'enum-imposed'),
    'default-changed': each('changed', 'risky', 'info', 'changed its default from {before} to {after}', 'default-changed'),
    'default-added': each('changed', 'info', 'info', 'now defaults to {after}', 'default-removed'),
    'default-removed': each('changed', 'info', 'info', 'no longer defaults to {before}', 'default-added'),
  },
  Constraints: {
    'bound-tightened': each('changed', 'breaking', 'info', 'tightened {detail} from {before} to {after}', 'bound-loosened'),
    'bound-loosened': each('changed', 'info', 'risky', 'loosened {detail} from {before} to {after}', 'bound-tightened'),
    'format-changed': each('changed', 'risky', 'risky', 'changed its format from {before} to {after}', 'format-changed'),
    'format-added': each('changed', 'info', 'info', 'now has the format {after}', 'format-removed'),
    'format-removed': each('changed', 'info', 'info', 'no longer has the format {before}', 'format-added'),
    'pattern-added': each('changed', 'risky', 'info', 'must now match {after}', 'pattern-removed'),
    'pattern-removed': each('changed', 'info', 'info', 'need no longer match {before}', 'pattern-added'),
    'pattern-changed': each('changed', 'risky', 'info', 'must now match {after}, not {before}', 'pattern-changed'),
    'constraint-added': each('changed', 'risky', 'info', 'is now constrained by {detail}: {after}', 'constraint-removed'),
    'constraint-removed': each('changed', 'info', 'risky', 'is no longer constrained by {detail}: {before}', 'constraint-added'),
    'constraint-changed': each('changed', 'risky', 'risky', 'changed {detail} from {before} to {after}', 'constraint-changed'),
    'object-closed': each('changed', 'info', 'info', 'no longer allows unlisted properties', 'object-opened'),
    'object-opened': each('changed', 'info', 'info', 'now allows unlisted properties', 'object-closed'),
  },
  Composition: {
    'variant-removed': each('removed', 'breaking', 'info', 'can no longer be {before}', 'variant-added'),
    'variant-added': each('added', 'info', 'risky', 'can now be {after}', 'variant-removed'),
    'discriminator-changed': each('changed', 'breaking', 'breaking', 'changed its {detail} from {before} to {after}', 'discriminator-changed'),
    'discriminator-added': each('changed', 'info', 'info', 'is now told apart by {after}', 'discriminator-removed'),
    'discriminator-removed': each('changed', 'info', 'info', 'is no longer told apart by {before}', 'discriminator-added'),
  },
  'Exports and calls of an SDK': {
    'module-removed': once('removed', 'breaking', 'can no longer be imported', 'module-added'),
    'module-added': once('added', 'info', 'is a new module', 'module-removed'),
    'symbol-removed': once('removed', 'breaking', 'was removed', 'symbol-added'),
    'symbol-added': once('added', 'info', 'was added', 'symbol-removed'),
    'marked-internal': once('deprecated', 'risky', 'is now marked as internal', 'symbol-added'),
    'type-removed': once('removed', 'risky', 'is no longer exported as a type'),
    'call-removed': once('removed', 'breaking', 'can no longer be called'),
    'constructor-removed': once('removed', 'breaking', 'can no longer be constructed'),
    'call-became-async': once('changed', 'breaking', 'now gives a promise, which must be awaited', 'call-became-sync'),
    'call-became-sync': once('changed', 'breaking', 'no longer gives a promise', 'call-became-async'),
    'overload-removed': once('changed', 'risky', 'lost an overload'),
    'parameter-reordered': once('changed', 'breaking', 'changed position, from {before} to {after}', 'parameter-reordered'),
  },
  'An SDK as a whole': {
    'api-version-changed': once('changed', 'risky', 'changed, from {before} to {after}', 'api-version-changed'),
    'engine-narrowed': once('changed', 'breaking', 'changed, from {before} to {after}'),
    'module-format-removed': once('removed', 'breaking', 'no longer works'),
    'types-removed': once('removed', 'risky', 'no longer ships types'),
    'untyped-major-release': once('changed', 'risky', 'has a new major version, and no types to compare', 'untyped-major-release'),
    'untyped-release': once('changed', 'info', 'has a new version, and no types to compare', 'untyped-release'),
  },
} satisfies Record<string, Record<string, Rule>>;

type Families = typeof RULE_FAMILIES;
export type RuleName = { [Family in keyof Families]: keyof Families[Family] }[keyof Families];

export const RULES: Record<RuleName, Rule> = Object.assign({}, ...Object.values(RULE_FAMILIES));

/** The ids under which the SDK differ reports rules that it shares. Change ids derive from them, so they never change. */
export const SDK_RULE_IDS: Partial<Record<RuleName, string>> = {
  'webhook-removed': 'event-removed',
  'webhook-added': 'event-added',
  'parameter-removed': 'parameter-removed',
  'parameter-added': 'parameter-added',
  'required-parameter-added': 'required-parameter-added',
  'parameter-moved': 'parameter-renamed',
  'parameter-became-required': 'parameter-became-required',
  'enum-value-removed': '{direction}-value-removed',
  'enum-value-added': '{direction}-value-added',
  'constant-changed': '{direction}-value-replaced',
  'enum-imposed': '{direction}-values-restricted',
  'marked-internal': 'deprecated',
};
