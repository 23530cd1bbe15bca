import type { FileSource } from '../checkout/files.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import { Api } from './contract/api.ts';
import { Contracts } from './contract/contracts.ts';
import { Accounts } from './doubt/accounts.ts';
import { Program } from './flow/program.ts';
import { Repository } from './modules/repository.ts';
import { findSeeds } from './modules/seeds.ts';
import { callersFrom } from './results/call-graph.ts';
import { EntryPoints } from './results/entry-points.ts';
import { collectGaps } from './results/gaps.ts';
import { Places } from './results/places.ts';
import { collectSites } from './results/sites.ts';
import { findRetiredUses, withRetiredUses } from './retired/retired.ts';
import { changesToTrace } from './retired/tracing.ts';
import type { ScanResult } from './site.ts';
import { uncheckedChanges } from './unread/unchecked-changes.ts';
import { searchUnreadCode } from './unread/unread-code.ts';

/** Neither has a default: a scan that did not know the caller's providers would find nothing, and so clear the code. */
export interface ScanOptions {
  catalog: Catalog;
  /** The files of `dir`. */
  source: FileSource;
  /** Also traces retired values to the calls that send them. That takes longer, and only running such a call needs it. */
  tracesRetiredValues?: boolean;
  /** For a verdict that is already FAIL: how many files to follow values into. Any more make a gap. */
  mostFurtherFiles?: number;
}

/** Finds the lines of a repository that the specs' breaking and risky changes touch, in one pass. */
export async function scanRepository(
  dir: string,
  specs: readonly ChangeSpec[],
  { catalog, source, tracesRetiredValues = false, mostFurtherFiles }: ScanOptions,
): Promise<ScanResult> {
  if (specs.length === 0) return { sites: [], gaps: [], unchecked: [], files: { listed: 0, parsed: 0 } };
  const all = specs.map((spec) => new Api(spec, catalog));
  const repository = await Repository.open(dir, source, (ecosystem, name) =>
    all.some(({ modules }) => modules.get(ecosystem)?.includes(name)),
  );
  const apis = all
    .map((api) => {
      const traced = changesToTrace(api.spec, repository, tracesRetiredValues);
      return traced.length === api.spec.changes.length ? api : new Api(api.spec, catalog, traced);
    })
    .filter(({ changes }) => changes.all.length > 0);
  const contracts = new Contracts(apis);
  for (const { operations } of [...new Set([...all, ...apis])].filter(({ operations }) => !operations.isHosted)) {
    for (const file of repository.files) operations.learnHosts(repository.text(file));
  }
  const program = new Program(repository, contracts, mostFurtherFiles);
  const places = new Places(repository);
  const follow = async (files: string[]) => {
    await repository.loadParsers(files);
    program.analyse(files);
    const modules = program.modules.loaded();
    const callers = callersFrom(modules.map(({ activation }) => activation));
    const entryPoints = new EntryPoints(modules, callers, repository, places);
    return { callers, entryPoints, accounts: new Accounts(program, callers, places, entryPoints) };
  };

  // Only once it is known where the provider's values leave sight can the files that may get them be chosen.
  const first = await follow(findSeeds(repository, contracts));
  const readers = program.isCutShort ? [] : program.admitted(first.accounts.filesToExamine());
  const { callers, entryPoints, accounts } = readers.length > 0 ? await follow(readers) : first;
  const traced = collectSites(contracts, callers, entryPoints, places);
  const { doubts, presumptions } = accounts.settle(catalog);
  const unread = searchUnreadCode(repository, all, accounts.changesSentOn());
  const { sites, gaps } = withRetiredUses(
    { sites: traced, gaps: [...collectGaps(program, callers, traced, places, doubts), ...unread.gaps] },
    findRetiredUses(all, repository, catalog, places),
  );
  const presumed = [...presumptions, ...unread.presumptions];
  const unchecked = uncheckedChanges(all, repository, program.active, { sites, gaps }, presumed);
  return { sites, gaps, unchecked, files: { listed: repository.files.length, parsed: program.modules.parsed } };
}
