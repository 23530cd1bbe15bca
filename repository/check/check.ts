// A bump as a hypothesis: verifies the SDK and API versions that a checkout has changed since a git revision.

import { commitAndFolderOf } from '../../checkout/identity.ts';
import type { Bump } from '../../inventory/inventory.ts';
import { ecosystemOf } from '../../languages/languages.ts';
import { type InstalledPackage, inWorkspaces } from '../../languages/packages.ts';
import type { ServiceClient } from '../../net/service-client.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { packageKey } from '../../providers/package-names.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { CheckedBump } from '../../schema/findings.ts';
import { WATCHED_ECOSYSTEMS } from '../../schema/vocabulary.ts';
import { plural } from '../../text/words.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { openRepository } from '../../verify/verify.ts';
import type { AssessOptions } from '../pull/assess.ts';
import { conclude } from '../pull/conclude.ts';
import { artifactFetcher, type Feed, readFeed } from '../pull/feed.ts';
import type { Verified } from '../pull/pull.ts';
import { withheldArtifacts } from '../pull/withheld.ts';
import { dependencyChangeSince } from './bumps.ts';
import { assessBumps } from './early-failure.ts';
import { isImported, looksLikeSdk, mayBeImportedByComputedName, mayBreak } from './relevance.ts';
import { type PackageStep, releasesFor, spanApiVersions, specWithNoChanges, verifiedChain } from './steps.ts';
import { unseenBumps } from './unseen-bumps.ts';

export interface CheckOptions extends AssessOptions {
  base: string;
  /** Packages to check although nothing shows them to be a provider's. */
  packages?: string[];
  /** The draft spec of two releases. */
  diff(step: PackageStep, upstreams: Upstreams): Promise<ChangeSpec>;
  /** The repository's server, where it has one and a token for it. */
  connect(repository: LocalRepository): Promise<ServiceClient | undefined>;
}

type Account = Pick<CheckedBump, 'basis' | 'reason'> & { specs: ChangeSpec[] };
type PackageBump = Bump & { kind: 'package' };
type Reached = Feed & { server: ServiceClient };

const TYPED_FILE = /\.(?:[cm]?ts|tsx|vue|svelte|astro)$/;

const ignored = (reason: string): Account => ({ basis: 'ignored', reason, specs: [] });
const unknown = (reason: string): Account => ({ basis: 'unknown', reason, specs: [] });

type NamedPackage = Pick<InstalledPackage, 'ecosystem' | 'name' | 'provider'> & { from?: string; to?: string };

function whyIgnored(
  bump: NamedPackage,
  repository: LocalRepository,
  { packages = [] }: CheckOptions,
): string | undefined {
  const key = packageKey(bump.ecosystem, bump.name);
  if (packages.some((name) => packageKey(bump.ecosystem, name) === key)) return undefined;
  const { from, to, provider } = bump;
  const isCompared = WATCHED_ECOSYSTEMS.some((watched) => watched === bump.ecosystem);
  const isMajor = isCompared && from && to && mayBreak({ from, to });
  if (isMajor && (isImported(bump, repository) || mayBeImportedByComputedName(bump, repository))) return undefined;
  if (provider)
    return repository.inventory.providers.some(({ id }) => id === provider)
      ? undefined
      : 'Only another package needs it.';
  if (looksLikeSdk(bump, repository)) return undefined;
  return "It is not known to be a provider's SDK, and is no major step of a package in use. --package checks it.";
}

async function accountOf(step: PackageStep, feed: Feed | undefined, options: CheckOptions): Promise<Account> {
  const chain = feed && verifiedChain(step, feed);
  if (chain) {
    const reason = `The server has compared these releases, in ${plural(chain.length, 'verified spec')}.`;
    return { basis: 'verified', reason, specs: chain };
  }
  options.progress?.(`Comparing ${step.name} ${step.from} with ${step.to}`);
  try {
    const spec = await options.diff(step, options.upstreams);
    return { basis: 'local', reason: `${step.name} ${spec.from} and ${spec.to} were compared here.`, specs: [spec] };
  } catch (error) {
    if (!(error instanceof HeadwaterError)) throw error;
    return unknown(error.message);
  }
}

/** Where no spec tells of a bump, one with no changes stands for it, so that the types are still checked. */
async function accountOfPackage(bump: PackageBump, feed: Feed | undefined, options: CheckOptions): Promise<Account> {
  const account = await accountOf(bump, feed, options);
  const spec = account.specs.length === 0 && specWithNoChanges(bump);
  return spec ? { ...account, specs: [spec] } : account;
}

/** An API version is known through the SDK releases that were made for it. */
async function accountOfPin(
  bump: Bump & { kind: 'apiVersion' },
  packages: Account[],
  feed: Feed | undefined,
  options: CheckOptions,
): Promise<Account> {
  const along = packages.find(({ specs }) => specs[0]?.provider === bump.provider && spanApiVersions(specs, bump));
  if (along) return { ...along, reason: "The SDK's bump takes the same step." };
  const isOwn = (ecosystem: string) => Number(bump.places.some(({ file }) => ecosystemOf(file) === ecosystem));
  const sdks = options.catalog.byId(bump.provider)?.packages ?? [];
  const [step] = sdks
    .toSorted((a, b) => isOwn(b.ecosystem) - isOwn(a.ecosystem))
    .flatMap((sdk) => releasesFor(sdk, bump) ?? []);
  if (!step) return unknown(`The catalog knows no SDK releases that lead from ${bump.from} to ${bump.to}.`);
  return accountOf(step, /^\d/.test(step.to) ? feed : undefined, options);
}

/** The server only spares a diff here, so trouble with it is a warning. */
async function reach(
  repository: LocalRepository,
  options: CheckOptions,
  warnings: string[],
): Promise<Reached | undefined> {
  try {
    const server = await options.connect(repository);
    return server && { ...(await readFeed(server, repository.config)), server };
  } catch (error) {
    warnings.push(`Verified specs could not be read: ${messageOf(error)}`);
    return undefined;
  }
}

/** By the id of each spec that a package's bump brings: the tests for the files that get the new release. */
function filesUpgraded(accounts: Map<Bump, Account>, { inventory }: LocalRepository) {
  const tests = new Map<string, ((file: string) => boolean)[]>();
  for (const [bump, { specs }] of accounts) {
    if (bump.kind !== 'package') continue;
    for (const { id } of specs)
      tests.set(id, [...(tests.get(id) ?? []), inWorkspaces(inventory, bump, bump.workspaces)]);
  }
  return tests;
}

export async function check(dir: string, options: CheckOptions): Promise<Verified> {
  const repository = await openRepository(dir, options.catalog, options.upstreams);
  const change = await dependencyChangeSince(repository, options.base, options);
  const { bumps } = change;
  const warnings = [...repository.inventory.warnings];
  const accounts = new Map<Bump, Account>();
  for (const bump of bumps) {
    const reason = bump.kind === 'package' && whyIgnored(bump, repository, options);
    if (reason) accounts.set(bump, ignored(reason));
  }
  const feed = accounts.size < bumps.length ? await reach(repository, options, warnings) : undefined;
  const ofPackages: Account[] = [];
  for (const bump of bumps.filter((each) => !accounts.has(each))) {
    const account = await (bump.kind === 'package'
      ? accountOfPackage(bump, feed, options)
      : accountOfPin(bump, ofPackages, feed, options));
    accounts.set(bump, account);
    if (bump.kind === 'package') ofPackages.push(account);
  }

  const specs = [
    ...new Map([...accounts.values()].flatMap((each) => each.specs).map((spec) => [spec.id, spec])).values(),
  ];
  const upgraded = filesUpgraded(accounts, repository);
  const isUpgraded = ({ id }: { id: string }, file: string) => upgraded.get(id)?.some((has) => has(file)) ?? false;
  const pinned = new Set(
    [...accounts].flatMap(([{ kind }, { specs }]) => (kind === 'package' ? [] : specs.map(({ id }) => id))),
  );
  const missing = new Set<string>();
  const assessment = await assessBumps(repository, specs, {
    ...options,
    allowDraft: true,
    stopAtFailure: true,
    fetchArtifact: feed && artifactFetcher(feed.server, options.cacheFolder),
    onMissingArtifact: (sha256) => missing.add(sha256),
    // A new pin changes what goes over the wire, and leaves the SDK as it is.
    concerns: ({ id }, { layer }) => upgraded.has(id) || layer !== 'sdk',
    isUpgraded,
    // A workspace that keeps its release is no concern of this bump.
    concernsFile: (spec, file) => !upgraded.has(spec.id) || pinned.has(spec.id) || isUpgraded(spec, file),
    // An older pin keeps the old payloads coming, but TypeScript is compiled against the new SDK's types.
    isDue: ({ specId, file, why }) => upgraded.has(specId) && TYPED_FILE.test(file) && why?.origin.kind !== 'http',
  });
  const checked = [...accounts].map(([bump, { basis, reason }]): CheckedBump => {
    const { kind, from, to } = bump;
    return { kind, name: bump.kind === 'package' ? bump.name : bump.provider, from, to, basis, reason };
  });
  const providers = [...options.catalog.providers.map(({ id }) => id), ...(options.packages ?? [])];
  const unseen = unseenBumps(change, providers, (found) => !whyIgnored(found, repository, options));
  const served = feed?.specs.filter((spec) => specs.includes(spec)) ?? [];
  const withheld = feed ? await withheldArtifacts(feed.server, { specs: served, keys: feed.keys }, missing) : [];
  const parts = {
    ...commitAndFolderOf(dir),
    ...assessment,
    // Most snoozes concern other specs than those of a bump.
    snoozes: assessment.snoozes.filter(({ state }) => state !== 'unused'),
    untrusted: [...(feed?.untrusted ?? []), ...withheld],
    coverage: [],
    pending: [],
    bumps: [...checked, ...unseen],
    warnings: [...warnings, ...(feed?.warnings ?? [])],
  };
  return { outcome: conclude({ command: 'check', ...parts }, { strict: true }), specs };
}
