// What was read of each outside service, and what was not. Pure.

import { servicesOf } from '../../inventory/services/services.ts';
import { publicUrl, webUrl } from '../../net/urls.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { AvailableUpgrade, Coverage } from '../../schema/findings.ts';
import type { Provider } from '../../schema/provider.ts';
import { plural, relativeTime } from '../../text/words.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { unknownServiceCoverage } from '../pull/coverage.ts';
import { dismissedServices } from '../pull/dismissed.ts';
import { type NoticeReading, rawCallOf } from './notices.ts';
import type { KeptReading } from './readings.ts';
import type { SdkReading } from './releases.ts';
import type { ComparedStep, SourceReadings } from './sources.ts';
import { unlistedCalls } from './unlisted-calls.ts';

type Account = Pick<Coverage, 'covered' | 'reason' | 'cause'>;

/** What a comparison came to, without its spec. */
export type StepOutcome = Omit<ComparedStep, 'spec'> & { specId?: string };

const missed = (reason: string, cause?: Coverage['cause']): Account => ({ covered: false, reason, cause });

function unreadAccount(what: string, { readAt, problem }: KeptReading<unknown>): Account {
  const copy = readAt ? `, so the copy from ${relativeTime(readAt)} was used` : '';
  return missed(`${what} could not be read${copy}. ${problem}`, readAt ? undefined : 'unreachable');
}

function failedAccounts(what: string, readings: NoticeReading[]): Account[] {
  return readings
    .filter(({ problem }) => problem)
    .map(({ source: { location }, ...reading }) => {
      const where = webUrl(location) ? publicUrl(location) : location;
      // The message of a failed request has its address already.
      return unreadAccount(reading.problem?.includes(where) ? what : `${what} at ${where}`, reading);
    });
}

function noticeAccounts({ id }: Provider, readings: NoticeReading[]): Account[] {
  const failures = failedAccounts(`The notices of ${id}`, readings);
  if (failures.length > 0 || readings.length === 0) return failures;
  return [{ covered: true, reason: `The notices of ${id} were read, from ${plural(readings.length, 'source')}.` }];
}

function sdkAccount(reading: SdkReading, steps: readonly StepOutcome[]): Account {
  const { ecosystem, name, version } = reading.sdk;
  if (!isWatchable(ecosystem))
    return missed(`The releases of ${name} were not compared: only npm and PyPI are read.`, 'other-registry');
  if (!version) return missed(`Nothing says which release of ${name} is installed. Pin it, or commit a lockfile.`);
  if (reading.problem) return unreadAccount(`The list of ${name}'s releases`, reading);
  if (!reading.latest) return missed(`The registry lists no release of ${name}.`);
  const failed = steps.find(({ problem }) => problem);
  if (failed) return missed(`${name} ${failed.from} could not be compared with ${failed.to}. ${failed.problem}`);
  const [from, to] = [steps.at(-1)?.from, steps[0]?.to];
  return {
    covered: true,
    reason: from ? `${name} is compared from ${from} to ${to}.` : `${name} ${version} is the latest.`,
  };
}

function unlistedAccounts({ id }: Provider, repository: LocalRepository, documents: NoticeReading[]): Account[] {
  const specs = documents.flatMap(({ content }) => content?.specs ?? []);
  // A document that is missing may be the one that lists them.
  const [first, ...others] = documents.every(({ content }) => content) ? unlistedCalls(repository, specs) : [];
  if (!first) return [];
  const more =
    others.length > 0 ? ` Nor is the path at ${others.map(({ file, line }) => `${file}:${line}`).join(', ')}.` : '';
  const call = `\`${first.path}\` at ${first.file}:${first.line}`;
  return [missed(`${call} is not in the OpenAPI document of ${id}: it is removed, or only unlisted.${more}`)];
}

/** A document says what an API is. What has changed in it is known only to a service that kept the earlier ones. */
function apiAccounts(provider: Provider, repository: LocalRepository, documents: NoticeReading[]): Account[] {
  const { id } = provider;
  const failures = failedAccounts(`The OpenAPI document of ${id}`, documents);
  if (documents.length > 0 && documents.every(({ content }) => !content)) return failures;
  const call = rawCallOf(id, repository.inventory);
  const api = `The API of ${id}${call ? `, whose host is at ${call.file}:${call.line},` : ''}`;
  const checked = documents.length > 0 ? 'was checked only for operations that end' : 'was not checked';
  const reason = `${api} ${checked}. Following its changes needs a server.`;
  return [...failures, ...unlistedAccounts(provider, repository, documents), missed(reason, 'needs-server')];
}

function providerAccounts(
  provider: Provider,
  repository: LocalRepository,
  { notices, sdks }: SourceReadings,
): Account[] {
  const own = notices.filter(({ source }) => source.provider === provider.id);
  const documents = own.filter(({ source }) => source.kind === 'openapi');
  const pages = own.filter((reading) => !documents.includes(reading));
  const accounts = noticeAccounts(provider, pages);
  if (documents.length === 0 && (pages.length > 0 || sdks.some(({ sdk }) => sdk.provider === provider.id)))
    return accounts;
  if (provider.sources.some(({ kind }) => kind === 'openapi'))
    return [...accounts, ...apiAccounts(provider, repository, documents)];
  return [missed(`The catalog has no source that tells of changes to ${provider.id}.`, 'no-source')];
}

export function surveyCoverage(
  repository: LocalRepository,
  readings: SourceReadings,
  steps: readonly StepOutcome[],
): Coverage[] {
  const ofPackages = readings.sdks.map((reading): Coverage => {
    const { provider, ecosystem, name, version } = reading.sdk;
    const own = steps.filter(({ sdk }) => sdk.ecosystem === ecosystem && sdk.name === name && sdk.version === version);
    return { provider, package: { ecosystem, name, version }, ...sdkAccount(reading, own) };
  });
  const ofProviders = repository.inventory.providers.flatMap((provider) =>
    providerAccounts(provider, repository, readings).map((account) => ({ provider: provider.id, ...account })),
  );
  const known = [...ofProviders, ...ofPackages].sort((a, b) => a.provider.localeCompare(b.provider));
  const dismissed = dismissedServices(repository.config);
  const named = known.map(({ provider }) => provider);
  return [...known, ...unknownServiceCoverage(servicesOf(repository), [...named, ...dismissed])];
}

export function upgradesOf(steps: readonly StepOutcome[]): AvailableUpgrade[] {
  return steps.flatMap(({ kind, sdk: { ecosystem, name }, from, to, specId }) =>
    kind === 'upgrade' ? { ecosystem, name, from, to, specId } : [],
  );
}

/** The parts of the repository that may hide a service from the inventory. */
export function unreadParts({ inventory, source }: LocalRepository): string[] {
  return [
    ...inventory.unusable.map((file) => `${file} could not be read, so a package or its version may be missing here.`),
    ...(source.unreadFolders ?? []).map(
      (folder) => `${folder} was not read: it is a submodule that is not checked out, or a link to another place.`,
    ),
  ];
}
