// `check` with no base: what is broken, what will break and when, from the providers' own sources and with no server.

import { commitAndFolderOf } from '../../checkout/identity.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { openRepository } from '../../verify/verify.ts';
import { type Assessment, assess } from '../pull/assess.ts';
import { conclude } from '../pull/conclude.ts';
import type { Verified } from '../pull/pull.ts';
import { type StepOutcome, surveyCoverage, unreadParts, upgradesOf } from './coverage.ts';
import { keptResult } from './kept-result.ts';
import { compareSources, readSources, type SourceReadings, type SurveyOptions } from './sources.ts';

interface Examination {
  assessment: Assessment;
  steps: StepOutcome[];
  /** Those that have findings. */
  specs: ChangeSpec[];
}

async function examine(
  repository: LocalRepository,
  readings: SourceReadings,
  options: SurveyOptions,
): Promise<Examination> {
  const { specs, steps, isUpgraded } = await compareSources(repository, readings, options);
  options.progress?.('Checking the code');
  const taken = new Set(steps.flatMap(({ kind, spec }) => (kind === 'history' && spec ? spec.id : [])));
  const assessment = await assess(repository, specs, {
    ...options,
    allowDraft: true,
    stopAtFailure: true,
    mayFailLater: ({ id }) => !taken.has(id),
    isUpgraded,
    concernsFile: isUpgraded,
    // The code is not written for the earlier release, so its types say nothing about that step.
    skipsProof: (name, { id }) => name === 'types' && taken.has(id),
  });
  return {
    assessment,
    steps: steps.map(({ spec, ...step }) => ({ ...step, specId: spec?.id })),
    specs: specs.filter(({ id }) => assessment.findings.some(({ spec }) => spec.id === id)),
  };
}

export async function survey(dir: string, options: SurveyOptions): Promise<Verified> {
  options.progress?.('Reading the repository');
  const openedAt = Date.now();
  const repository = await openRepository(dir, options.catalog, options.upstreams);
  const readings = await readSources(repository, options);
  const { assessment, steps, specs } = await keptResult(repository, readings, { ...options, openedAt }, (watched) =>
    examine(repository, readings, watched),
  );
  const outcome = conclude(
    {
      command: 'check',
      ...commitAndFolderOf(dir),
      ...assessment,
      advisory: true,
      untrusted: [],
      coverage: surveyCoverage(repository, readings, steps),
      pending: [],
      bumps: [],
      upgrades: upgradesOf(steps),
      unread: unreadParts(repository),
      warnings: repository.inventory.warnings,
    },
    options,
  );
  return { outcome, specs };
}
