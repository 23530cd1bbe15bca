// The contract's closed sets. They stand apart from the zod schemas so that short commands need not load zod.

/** Strongest first. */
export const SEVERITIES = ['breaking', 'risky', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const STATUSES = ['draft', 'verified', 'rejected', 'withdrawn'] as const;
export type Status = (typeof STATUSES)[number];

/** The kinds that a ChangeSpec may name. Readers of schema version 1 refuse any other. */
export const SPEC_SOURCE_KINDS = ['npm', 'pypi', 'openapi', 'notes', 'github'] as const;
export const SOURCE_KINDS = [...SPEC_SOURCE_KINDS, 'retirements'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export const EVENT_TYPES = [
  'changespec.drafted',
  'changespec.verified',
  'changespec.rejected',
  'changespec.withdrawn',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** Strongest first. */
export const VERDICTS = [
  'FAIL',
  'FAIL_REASONED',
  'ESCALATE',
  'INDETERMINATE',
  'PASS_REASONED',
  'PASS',
  'SKIP',
] as const;
export type Verdict = (typeof VERDICTS)[number];

export const EXPOSURES = ['now', 'date', 'upgrade', 'unknown'] as const;
export type Exposure = (typeof EXPOSURES)[number];

/** What a draft does to a repository, or to all that subscribe to its provider. Most pressing first. */
export const IMPACTS = ['touches', 'unchecked', 'clear'] as const;
export type Impact = (typeof IMPACTS)[number];

/** Who the promotion rule is in a spec and in the audit log. No token can have a name that starts with `rule:`. */
export const RULE_ACTOR = 'rule:promote-mechanical';

export const SCOPES = ['admin', 'reviewer', 'enrol', 'subscriber'] as const;
export type TokenScope = (typeof SCOPES)[number];

/** Worst first. */
export const FLEET_STATES = ['failing', 'at-risk', 'silent', 'awaiting-review', 'not-covered', 'clear'] as const;
export type FleetState = (typeof FLEET_STATES)[number];

export const FLEET_LABELS: Record<FleetState, string> = {
  failing: 'failing',
  'at-risk': 'at risk',
  silent: 'not heard from',
  'awaiting-review': 'awaiting review',
  'not-covered': 'not covered',
  clear: 'clear',
};

/** The registries whose releases the service can watch and compare. */
export const WATCHED_ECOSYSTEMS = ['npm', 'pypi'] as const;
/** Those that a repository's packages can be from. Each is the `ecosystem` of a language in `languages/`. */
export const ECOSYSTEMS = [...WATCHED_ECOSYSTEMS, 'go', 'rubygems', 'maven', 'packagist', 'nuget', 'cargo'] as const;
