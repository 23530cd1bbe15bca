// What a repair says of itself, for whoever decides to merge it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { isTestFile } from '../languages/languages.ts';
import type { Change, ChangeSpec } from '../schema/changespec.ts';
import { withLastSuccessor } from '../verify/payloads/successors.ts';
import type { RunEvidence } from '../verify/run/evidence.ts';
import type { Plan, PlannedSite } from '../verify/run/plan.ts';
import type { Proposal } from './hooks.ts';
import { unifiedDiff } from './patch.ts';
import { canServeBothSides } from './sites.ts';

interface Facts {
  plan: Plan;
  evidence: RunEvidence;
  candidate: Proposal;
  /** The sites that it is for, in the original. */
  originals: PlannedSite[];
}

const changesOf = (sites: PlannedSite[]) => [...new Set(sites.map(({ change }) => change))];
const listed = (names: string[]) => [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');

export function repairTitleOf(sites: PlannedSite[], spec: ChangeSpec): string {
  const changes = changesOf(sites).map((change) => withLastSuccessor(change, spec));
  const names = [
    ...new Set(changes.map(({ target }) => target.name ?? target.module ?? `${target.method} ${target.path}`)),
  ].sort();
  const successor = names.length === 1 ? changes[0]?.replacement?.path : undefined;
  const subject = names.length > 2 ? `${names.length} members of ${spec.provider}` : listed(names);
  if (sites.every(({ kind }) => kind === 'import')) return `Update the imports of ${spec.provider}`;
  if (!sites.every(canServeBothSides)) return `Replace ${subject}${successor ? ` with ${successor}` : ''}`;
  if (sites.every(({ kind }) => kind === 'value')) return `Accept ${successor ?? 'new values'} as well as ${subject}`;
  return `Read ${subject} from ${successor ? 'its new place' : 'their new places'}`;
}

export function assumptionsOf({ originals, candidate, plan }: Facts): string[] {
  const spread = changesOf(originals.filter(canServeBothSides)).filter(
    ({ replacement }) => replacement?.cardinality === 'many',
  );
  const listOf = ({ replacement }: Change) => replacement?.path.replace(/\[\d*\][^[]*$/, '');
  const lists = [...new Set(spread.map(listOf))].map((list) => {
    const names = spread.filter((change) => listOf(change) === list).map(({ target }) => `\`${target.name}\``);
    return `Each item of \`${list}\` now has its own ${listed(names.sort())}. The first item stands for all: where they differ, the others are ignored.`;
  });
  const sent = originals.filter((site) => site.kind === 'value' && !canServeBothSides(site));
  const values = changesOf(sent)
    .filter(({ replacement }) => replacement)
    .map((change) => {
      const { target, replacement } = withLastSuccessor(change, plan.spec);
      return `\`${replacement?.path}\` works in this request as \`${target.name}\` did. The provider names it as the successor; no run can show that this endpoint takes it, or its answers or price.`;
    });
  return [...lists, ...values, ...(candidate.assumptions ?? [])];
}

export function uncertaintyOf({ evidence, originals }: Facts): string[] {
  const unreached = evidence.findings.filter(
    ({ site, verdict }) => originals.includes(site) && verdict === 'INDETERMINATE',
  );
  const isSynthetic = evidence.trials.some(({ old }) => old.provider.source === 'synthetic');
  const isNested = originals.some(
    (site) => site.kind !== 'value' && canServeBothSides(site) && site.change.replacement?.path.includes('.'),
  );
  const notes: [applies: boolean, note: string][] = [
    [isSynthetic, "Payloads are synthetic: they were made from the provider's types."],
    [isSynthetic && isNested, 'A real payload may leave the new place out until a request expands it.'],
  ];
  return [
    ...unreached.map(({ site }) => `${site.file}:${site.line} is rewritten like the others, but no run proved it.`),
    ...notes.flatMap(([applies, note]) => (applies ? note : [])),
  ];
}

/** Only new test files inside the repository. */
export function proposedTestsOf({ tests = [] }: Proposal, root: string): string | undefined {
  const isInside = (file: string) => file.split('/').every((part) => /^[\w@([][\w .()[\]-]*$/.test(part));
  const added = tests.filter(({ file }) => isInside(file) && isTestFile(file) && !existsSync(path.join(root, file)));
  return added.length > 0 ? unifiedDiff(added.map(({ file, text }) => ({ file, after: text }))) : undefined;
}
