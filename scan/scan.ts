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
import type { ScanResult } from './site.ts';
import { uncheckedChanges } from './unread/unchecked-changes.ts';
import { searchUnreadCode } from './unread/unread-code.ts';

/** Neither has a default: a scan that did not know the caller's providers would find nothing, and so clear the code. */
export interface ScanOptions {
  catalog: Catalog;
  /** The files of `dir`. */
  source: FileSource;
}

/** Finds the lines of a repository that the specs' breaking and risky changes touch, in one pass. */
export async function scanRepository(
  dir: string,
  specs: readonly ChangeSpec[],
  { catalog, source }: ScanOptions,
): Promise<ScanResult> {
  const all = specs.map((spec) => new Api(spec, catalog));
  const apis = all.filter(({ changes }) => changes.all.length > 0);
  const contracts = new Contracts(apis);
  const repository = await Repository.open(dir, source, (ecosystem, name) =>
    apis.some(({ modules }) => modules.get(ecosystem)?.includes(name)),
  );
  for (const { operations } of apis.filter(({ operations }) => !operations.isHosted)) {
    for (const file of repository.files) operations.learnHosts(repository.text(file));
  }
  const program = new Program(repository, contracts);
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
  const readers = first.accounts.filesToExamine();
  const { callers, entryPoints, accounts } = readers.length > 0 ? await follow(readers) : first;
  const sites = collectSites(contracts, callers, entryPoints, places);
  const { doubts, presumptions } = accounts.settle(catalog);
  const unread = searchUnreadCode(repository, apis, accounts.changesSentOn());
  const gaps = [...collectGaps(program, callers, sites, places, doubts), ...unread.gaps];
  const presumed = [...presumptions, ...unread.presumptions];
  const unchecked = uncheckedChanges(all, repository, program.active, { sites, gaps }, presumed);
  return { sites, gaps, unchecked, files: { listed: repository.files.length, parsed: program.modules.parsed } };
}
