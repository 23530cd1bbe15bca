// Changes of the package as a whole: runtimes, module format, API version and the presence of types.

import type { Severity } from '../../../schema/vocabulary.ts';
import type { FoundChange } from '../../../specs/draft.ts';
import { severityOfRule, wordsOfRule } from '../../rules/apply.ts';
import { RULES, type RuleName } from '../../rules/table.ts';
import type { Surface } from '../package/surface.ts';

export function hasModules({ graph }: Surface): boolean {
  return Object.keys(graph.modules).length > 0;
}

function isTyped(surface: Surface): boolean {
  return hasModules(surface) && !surface.codeMentions;
}

function numbersIn(version: string): number[] {
  return [...version.split('.'), '0', '0'].slice(0, 3).map((part) => Number.parseInt(part, 10) || 0);
}

function compareNumbers(a: number[], b: number[]): number {
  return a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;
}

/** The oldest version that a semver or PEP 440 range allows. */
function oldestIn(range = ''): number[] {
  const bounds = [...range.matchAll(/(<=?|!=|-)?\s*v?(\d[\d.x*]*)/g)].filter(([, excluding]) => !excluding);
  return bounds.map(([, , version = '']) => numbersIn(version)).sort(compareNumbers)[0] ?? [0, 0, 0];
}

/** In semver, the first number that is not zero is the one that announces breaks. */
function isMajorStep(from: string, to: string): boolean {
  const [before, after] = [numbersIn(from), numbersIn(to)];
  return before[0] !== after[0] || (before[0] === 0 && before[1] !== after[1]);
}

export function comparePackageFacts(old: Surface, next: Surface): FoundChange[] {
  const changes: FoundChange[] = [];
  const add = (
    rule: RuleName,
    name: string,
    subject: string,
    details: { before?: string; after?: string; atMost?: Severity; pointers?: string[] } = {},
  ) => {
    const { before, after, atMost, pointers } = details;
    const words = wordsOfRule(rule, (gap) => `\`${(gap === 'after' ? after : before) ?? 'any'}\``);
    changes.push({
      rule,
      severity: atMost ?? severityOfRule(rule),
      action: RULES[rule].action,
      target: { kind: 'other', name },
      summary: `${subject} ${words}.`,
      layer: 'sdk',
      ...(before && { before }),
      ...(after && { after }),
      evidence: [old, next].map(({ sha256, facts }, index) => {
        return { sha256, pointer: pointers?.[index] ?? `${facts.manifest}:1`, side: index === 0 ? 'old' : 'new' };
      }),
    });
  };

  const [from, to] = [old.facts.apiVersion, next.facts.apiVersion];
  if (from && to && from.value !== to.value) {
    const pointers = [from.location, to.location];
    add('api-version-changed', 'apiVersion', 'The API version that is sent by default', {
      before: from.value,
      after: to.value,
      pointers,
    });
  }
  const engines = new Map(Object.entries(old.facts.engines));
  for (const [runtime, after] of Object.entries(next.facts.engines)) {
    const before = engines.get(runtime);
    if (compareNumbers(oldestIn(after), oldestIn(before)) <= 0) continue;
    // A first statement of a range may only put in writing what was already so.
    add('engine-narrowed', runtime, `The required version of \`${runtime}\``, {
      before,
      after,
      atMost: before ? undefined : 'risky',
    });
  }
  for (const format of old.facts.formats ?? []) {
    if (next.facts.formats?.includes(format) === false)
      add('module-format-removed', format, `Loading \`${old.name}\` with \`${format}\``);
  }
  if (isTyped(old) && !isTyped(next)) add('types-removed', old.name, `\`${old.name}\``);
  else if (!isTyped(old) && old.sha256 !== next.sha256) {
    add(
      isMajorStep(old.version, next.version) ? 'untyped-major-release' : 'untyped-release',
      old.name,
      `\`${old.name}\``,
    );
  }
  return changes;
}
