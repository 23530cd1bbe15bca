// Turns findings into changes: one for each fact, however many ways the walk came upon it.
import type { Evidence } from '../../../schema/changespec.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { ruleId, severityOfRule } from '../../rules/apply.ts';
import { RULES, type RuleName } from '../../rules/table.ts';
import type { Finding, Site } from '../compare/finding.ts';
import type { Endpoint } from '../model/endpoints.ts';
import { type Node, pointerOf } from '../read/node.ts';
import { type Ranking, Rankings, type Route } from './ranking.ts';
import { summaryOf, targetOf } from './wording.ts';

interface Fact {
  finding: Finding;
  sites: Set<Site>;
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

/** Ways to say that a property is gone, the most telling first. */
const ABSENCES: RuleName[] = ['property-moved', 'property-removed', 'property-undocumented'];

export function changesFrom(findings: Finding[], routeOf: (endpoint: Endpoint) => Route): FoundChange[] {
  const rankings = new Rankings(
    findings.map(({ site }) => site),
    routeOf,
  );
  return factsIn(findings).flatMap((fact) => {
    const { rule, subject } = fact.finding;
    // With no owner, the operations are all that tells where a member is, so none can be left out.
    const isOnlyAddress =
      !subject.owners && subject.in !== undefined && severityOfRule(rule, subject.direction) !== 'info';
    const ranking = rankings.of(fact.sites, isOnlyAddress);
    if (!isDemand(fact.finding)) return changeFrom(fact, ranking);
    return ranking.operations.map((operation) => changeFrom(fact, { ...ranking, operations: [operation], count: 1 }));
  });
}

function isDemand({ rule, subject }: Finding): boolean {
  return DEMANDS.has(rule) && subject.direction === 'request' && !subject.owners;
}

function factsIn(findings: Finding[]): Fact[] {
  const facts = new Map<string, Fact>();
  for (const finding of findings) {
    const keys = keysOf(finding);
    const known = keys.map((key) => facts.get(key)).find(Boolean);
    const fact = known ?? { finding, sites: new Set(), owners: new Set() };
    for (const key of keys) if (!facts.has(key)) facts.set(key, fact);
    if (ABSENCES.indexOf(finding.rule) < ABSENCES.indexOf(fact.finding.rule)) fact.finding = finding;
    fact.sites.add(finding.site);
    for (const owner of finding.subject.owners ?? []) fact.owners.add(owner);
  }
  return [...new Set(facts.values())];
}

/** Findings that share a key are one fact. */
function keysOf(finding: Finding): string[] {
  const { rule, subject, old, next, before, after, detail } = finding;
  const { direction, owners, path, label, endpoint } = subject;
  if (owners && ABSENCES.includes(rule)) return owners.map((owner) => JSON.stringify([direction, owner, path]));
  const place =
    endpoint || isDemand(finding) ? [old, next].map((node) => node.file.name + pointerOf(node)) : subject.isError;
  const holder = owners?.[0] ?? endpoint?.path ?? subject.in;
  return [JSON.stringify([rule, before, after, detail, direction, holder, path, label, place, subject.callback])];
}

function changeFrom({ finding: first, owners }: Fact, ranking: Ranking): FoundChange {
  const { operations, count, isErrorOnly } = ranking;
  const finding =
    owners.size > 0 ? { ...first, subject: { ...first.subject, owners: [...owners], in: undefined } } : first;
  const { rule, subject, before, after, replacement, sunsetOn } = finding;
  const severity = severityOfRule(rule, subject.direction);
  const [only] = count === 1 && !subject.owners ? operations : [];
  const isListed = operations.length > 0 && subject.endpoint?.kind !== 'operation';
  return {
    rule: ruleId(rule, subject.direction),
    // Few consumers read more of an error than its status, and documents describe errors loosely.
    severity: isErrorOnly && severity === 'breaking' ? 'risky' : severity,
    action: RULES[rule].action,
    target: targetOf(finding, only && { method: only.method, path: only.path }),
    summary: summaryOf(finding, ranking),
    layer: 'wire',
    before: before?.replaceAll('`', ''),
    after: after?.replaceAll('`', ''),
    replacement,
    operations: isListed ? operations : undefined,
    operationCount: isListed ? count : undefined,
    sunsetOn,
    evidence: [evidenceIn(finding.old, 'old'), evidenceIn(finding.next, 'new')],
  };
}

function evidenceIn(node: Node, side: Evidence['side']): Evidence {
  return { sha256: node.file.sha256, pointer: pointerOf(node), side };
}
