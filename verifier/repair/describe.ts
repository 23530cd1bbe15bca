// What a repair says of itself, for whoever decides to merge it.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import { plural } from '../../schema/words.ts';
import { isTestFile } from '../inventory/files.ts';
import type { Evidence } from '../plan/evidence.ts';
import type { Plan, PlannedSite } from '../plan/plan.ts';
import type { Proposal } from './hooks.ts';
import { unifiedDiff } from './patch.ts';
import { canServeBothSides, isUnsound, type Survey, sitesWhere } from './sites.ts';

interface Facts {
  plan: Plan;
  evidence: Evidence;
  candidate: Proposal;
  /** The sites that it is for, in the original. */
  originals: PlannedSite[];
  /** Of the patched copy. */
  survey: Survey;
  newSideOnly: boolean;
  mergeOnlyWithUpgrade: boolean;
}

const changesOf = (sites: PlannedSite[]) => [...new Set(sites.map(({ change }) => change))];
const listed = (names: string[]) => [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');

export function titleOf(sites: PlannedSite[], { provider }: ChangeSpec): string {
  const changes = changesOf(sites);
  const names = [...new Set(changes.map(({ target }) => target.name ?? target.module ?? ''))].sort();
  const [{ replacement, target } = {} as Partial<Change>] = changes;
  const isRead = sites.every(canServeBothSides);
  if (names.length > 2)
    return `${isRead ? 'Read' : 'Follow'} ${names.length} ${isRead ? 'moved fields of' : 'changes of'} ${provider}`;
  if (!isRead)
    return names.length === 1 && replacement
      ? `Replace ${listed(names)} with ${replacement?.path}`
      : `Replace ${listed(names)}`;
  if (names.length === 1 && target?.kind === 'value') return `Accept ${replacement?.path} as well as ${target.name}`;
  return `Read ${listed(names)} from ${names.length === 1 ? 'its new place' : 'their new places'}`;
}

export function assumptionsOf({ originals, candidate, plan, newSideOnly, mergeOnlyWithUpgrade }: Facts): string[] {
  const spread = changesOf(originals.filter(canServeBothSides)).filter(
    ({ replacement }) => replacement?.cardinality === 'many',
  );
  const listOf = ({ replacement }: Change) => replacement?.path.replace(/\[\d*\][^[]*$/, '');
  const lists = [...new Set(spread.map(listOf))].map((list) => {
    const names = spread.filter((change) => listOf(change) === list).map(({ target }) => `\`${target.name}\``);
    return `Each item of \`${list}\` now has its own ${listed(names.sort())}. The first item stands for all: where they differ, the others are ignored.`;
  });
  const isLive = newSideOnly && !mergeOnlyWithUpgrade;
  const live = `${plan.spec.provider} ${plan.spec.to} is already in force. The patch does not work before it.`;
  return [...lists, ...(isLive ? [live] : []), ...(candidate.assumptions ?? [])];
}

export function uncertaintyOf({ plan, evidence, originals, survey, mergeOnlyWithUpgrade }: Facts): string[] {
  const unreached = evidence.findings.filter(
    ({ site, verdict }) => originals.includes(site) && verdict === 'INDETERMINATE',
  );
  const left = sitesWhere(survey, isUnsound).length;
  const hasChecks = (plan.config.checks ?? []).length > 0;
  const isSynthetic = evidence.trials.some(({ old }) => old.provider.source === 'synthetic');
  const notes: [applies: boolean, note: string][] = [
    [
      mergeOnlyWithUpgrade && left > 0,
      `The upgrade also reaches ${plural(left, 'site')} that this patch does not repair.`,
    ],
    [mergeOnlyWithUpgrade && hasChecks, "The repository's checks were not run, as they need the upgrade installed."],
    [!hasChecks, "The repository's own tests and type check were not run: its config lists no `checks`."],
    [
      isSynthetic,
      "Payloads were made from the provider's types. Real ones may leave the new place empty until it is expanded.",
    ],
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
