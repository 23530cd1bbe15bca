// All that is decided before anything runs.

import { CONFIG_FILE } from '../../checkout/config.ts';
import type { FileSource } from '../../checkout/files.ts';
import { objectsOf } from '../../diff/graph/resolve.ts';
import type { Inventory } from '../../inventory/inventory.ts';
import { providerOf } from '../../inventory/uses.ts';
import type { Executor } from '../../languages/language.ts';
import { languagesOf, PACKAGE_SYSTEMS } from '../../languages/languages.ts';
import { sdksAt } from '../../languages/packages.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { Outlines } from '../../scan/outline/outlines.ts';
import { holderName } from '../../scan/outline/reads.ts';
import type { Site } from '../../scan/site.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { RepositoryConfig } from '../../schema/repository-config.ts';
import type { TypeGraph } from '../../schema/type-graph.ts';
import type { ArtifactSources } from '../payloads/cited.ts';
import { type Contract, loadContract } from '../payloads/contract.ts';
import type { ProviderFacts, Recording } from '../payloads/provider.ts';
import { parsedJson } from '../payloads/requests.ts';
import { completed } from '../payloads/sketch.ts';
import { enactedChanges, isEnacted, stepsOf } from '../payloads/targets.ts';
import { Planner, type Scenario } from './scenarios.ts';

export interface LocalRepository {
  root: string;
  source: FileSource;
  inventory: Inventory;
  config: RepositoryConfig;
}

/** What running needs from the machine and its user. */
export interface Resources extends Pick<ArtifactSources, 'isUnpatched'> {
  cacheFolder: string;
  upstreams: Upstreams;
  /** Asks the Headwater server that the spec came from for bytes that it cites. */
  fetchArtifact?: (sha256: string) => Promise<Uint8Array>;
  /** Hears of cited bytes that could be had from nowhere. */
  onMissingArtifact?: (sha256: string) => void;
  /** The user agreed to run code where files or the network cannot be isolated. */
  allowUnisolated?: boolean;
  /** For code that nobody has read, such as a model's patch. */
  requireOperatingSystem?: boolean;
  /** Where a virtual environment is, when the folder that is run is a copy without one. */
  installedIn?: string;
  /** For each run. */
  seconds?: number;
}

/** A site with its change. */
export type PlannedSite = Site & { change: Change };

export interface Plan extends LocalRepository, ProviderFacts {
  sites: PlannedSite[];
  /** By the language's id, for the languages of the sites. */
  executors: ReadonlyMap<string, Executor>;
  scenarios: Scenario[];
  /** The changes that the new side plays. */
  changes: Change[];
  /** Members that lead to the sites' targets. */
  essential: Set<string>;
  /** Lists into which a value has moved. */
  lists: string[];
  /** Members that are free-form maps. */
  maps: string[];
  outlines: Outlines;
  /** A cheaper proof has failed a site, so the verdict is certain. */
  hasFailed?: boolean;
  /** The catalog's values for settings, of every provider in use. */
  settings: Record<string, string>;
}

function recordingsOf({ config, source }: LocalRepository): Recording[] {
  return (config.recordings ?? []).map(({ file, operation }) => {
    const body = parsedJson(source.read(file) ?? '');
    if (body !== undefined) return { operation, body };
    throw new HeadwaterError('input', `${CONFIG_FILE} names the recording ${file}, which is missing or is not JSON.`);
  });
}

function mapsIn(graph: TypeGraph): string[] {
  const named = Object.values(graph.types).flatMap((type) => objectsOf(graph, type));
  const names = new Set(named.flatMap(({ type }) => Object.keys(type.members)));
  return [...names].filter((name) =>
    /meta|custom|attributes|properties|tags|labels|notes|extra|passthrough/i.test(name),
  );
}

function fittedTo(sites: PlannedSite[], contract: Contract, outlines: Outlines): Contract {
  const reads = sites.filter(
    ({ kind, change }) => /^(destructured-)?read$/.test(kind) && change.target.kind === 'property',
  );
  const uses = reads.map(({ change, file, object, why: { origin } }) => {
    const holder = object && holderName(outlines.of(file), object);
    if (origin.kind !== 'http') return { change, holder };
    const path = origin.url.replace(/^(\w+:\/\/[^/]*|\{\})|\?.*/g, '');
    return { change, holder, operation: origin.operation ?? `${origin.method} ${path}` };
  });
  const files = new Set(reads.flatMap(({ file, why }) => [file, ...[why.origin, ...why.steps].map((at) => at.file)]));
  return completed(
    contract,
    uses,
    [...files].map((file) => outlines.of(file)),
  );
}

async function executorsFor(sites: Site[]): Promise<Map<string, Executor>> {
  const executors = new Map<string, Executor>();
  for (const { id, loadExecutor } of languagesOf(sites.map(({ file }) => file))) {
    if (loadExecutor) executors.set(id, await loadExecutor());
  }
  return executors;
}

export async function makePlan(
  repository: LocalRepository,
  spec: ChangeSpec,
  sites: PlannedSite[],
  resources: Resources,
): Promise<Plan> {
  const catalog = providerOf(spec, repository.inventory);
  const [sdk] = PACKAGE_SYSTEMS.filter(({ fetchInstalled }) => fetchInstalled).flatMap(({ ecosystem }) =>
    sites.flatMap(({ file }) => sdksAt(repository.inventory, catalog?.id ?? '', ecosystem, file)),
  );
  const enacted = new Map([...sites.entries()].filter(([, { change }]) => isEnacted(change)));
  const outlines = await Outlines.open(
    repository.source,
    sites.map(({ file }) => file),
  );
  const contract = fittedTo([...enacted.values()], await loadContract(spec, resources, sdk?.installed), outlines);
  const owners = ({ changeId }: Site) => sites.find((site) => site.changeId === changeId)?.change.target.owners ?? [];
  const executors = await executorsFor(sites);
  const planner = new Planner(outlines, contract.old, repository.config, executors);
  const concerned = [...enacted.values()].map(({ change }) => change);
  const moves = concerned.map(({ replacement }) => replacement?.path ?? '');
  return {
    ...repository,
    spec,
    contract,
    catalog,
    recordings: recordingsOf(repository),
    sites,
    executors,
    scenarios: planner.scenarios(enacted, owners),
    changes: enactedChanges(spec),
    essential: new Set(concerned.flatMap(({ target }) => [target.name ?? [], target.within ?? []].flat())),
    lists: moves.flatMap((path) =>
      path
        .split('[]')
        .slice(0, -1)
        .flatMap((part) => stepsOf(part).slice(-1)),
    ),
    outlines,
    settings: Object.assign({}, ...repository.inventory.providers.map(({ settings }) => settings)),
    maps: [...new Set(['metadata', ...mapsIn(contract.old)])],
  };
}
