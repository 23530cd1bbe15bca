// Turns differences into changes: one for each fact, however many ways the walk came upon it.
import type { Evidence } from '../../../schema/changespec.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { ruleId, severityOfRule } from '../../rules/apply.ts';
import { RULES, type RuleName } from '../../rules/table.ts';
import type { ComparedPlace, DocumentDifference } from '../compare/difference.ts';
import type { Endpoint } from '../model/endpoints.ts';
import { type DocumentNode, pointerOf } from '../read/node.ts';
import { type RankedRoute, type Ranking, Rankings } from './ranking.ts';
import { summaryOfDifference, targetOf } from './wording.ts';

interface Fact {
  difference: DocumentDifference;
  sites: Set<ComparedPlace>;
  owners: Set<string>;
}

/** Each operation that now demands more is a change of its own, since each of its callers must be edited. */
const DEMANDS = new Set<RuleName>([
  'required-parameter-added',
  'parameter-became-required',
  'parameter-moved',
  'negotiation-header-required',
  'required-property-added',
  'property-became-required',
  'body-became-required',
]);

/** Ways to say that a property is gone, the most informative first. */
const ABSENCES: RuleName[] = ['property-moved', 'property-removed', 'property-undocumented'];

export function changesFrom(
  differences: DocumentDifference[],
  routeOf: (endpoint: Endpoint) => RankedRoute,
): FoundChange[] {
  const rankings = new Rankings(
    differences.map(({ site }) => site),
    routeOf,
  );
  return factsIn(differences).flatMap((fact) => {
    const { rule, subject } = fact.difference;
    // With no owner, the operations are all that tells where a member is, so none can be left out.
    const isOnlyAddress =
      !subject.owners && subject.in !== undefined && severityOfRule(rule, subject.direction) !== 'info';
    const ranking = rankings.of(fact.sites, isOnlyAddress);
    if (!isDemand(fact.difference)) return changeFrom(fact, ranking);
    return ranking.operations.map((operation) => changeFrom(fact, { ...ranking, operations: [operation], count: 1 }));
  });
}

function isDemand({ rule, subject }: DocumentDifference): boolean {
  return DEMANDS.has(rule) && subject.direction === 'request' && !subject.owners;
}

function factsIn(differences: DocumentDifference[]): Fact[] {
  const facts = new Map<string, Fact>();
  for (const difference of differences) {
    const keys = keysOf(difference);
    const known = keys.map((key) => facts.get(key)).find(Boolean);
    const fact = known ?? { difference, sites: new Set(), owners: new Set() };
    for (const key of keys) if (!facts.has(key)) facts.set(key, fact);
    if (ABSENCES.indexOf(difference.rule) < ABSENCES.indexOf(fact.difference.rule)) fact.difference = difference;
    fact.sites.add(difference.site);
    for (const owner of difference.subject.owners ?? []) fact.owners.add(owner);
  }
  return [...new Set(facts.values())];
}

/** Differences that share a key are one fact. */
function keysOf(difference: DocumentDifference): string[] {
  const { rule, subject, old, next, before, after, detail } = difference;
  const { direction, owners, path, label, endpoint } = subject;
  if (owners && ABSENCES.includes(rule)) return owners.map((owner) => JSON.stringify([direction, owner, path]));
  const place =
    endpoint || isDemand(difference) ? [old, next].map((node) => node.file.name + pointerOf(node)) : subject.isError;
  const holder = owners?.[0] ?? endpoint?.path ?? subject.in;
  return [JSON.stringify([rule, before, after, detail, direction, holder, path, label, place, subject.callback])];
}

function changeFrom({ difference: first, owners }: Fact, ranking: Ranking): FoundChange {
  const { operations, count, isErrorOnly } = ranking;
  const difference =
    owners.size > 0 ? { ...first, subject: { ...first.subject, owners: [...owners], in: undefined } } : first;
  const { rule, subject, before, after, replacement, sunsetOn } = difference;
  const severity = severityOfRule(rule, subject.direction);
  const [only] = count === 1 && !subject.owners ? operations : [];
  const isListed = operations.length > 0 && subject.endpoint?.kind !== 'operation';
  return {
    rule: ruleId(rule, subject.direction),
    // Few consumers read more of an error than its status, and documents describe errors loosely.
    severity: isErrorOnly && severity === 'breaking' ? 'risky' : severity,
    action: RULES[rule].action,
    target: targetOf(difference, only && { method: only.method, path: only.path }),
    summary: summaryOfDifference(difference, ranking),
    layer: 'wire',
    before: before?.replaceAll('`', ''),
    after: after?.replaceAll('`', ''),
    replacement,
    operations: isListed ? operations : undefined,
    operationCount: isListed ? count : undefined,
    sunsetOn,
    evidence: [evidenceIn(difference.old, 'old'), evidenceIn(difference.next, 'new')],
  };
}

function evidenceIn(node: DocumentNode, side: Evidence['side']): Evidence {
  return { sha256: node.file.sha256, pointer: pointerOf(node), side };
}
