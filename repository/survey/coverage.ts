// What was read of each outside service, and what was not. Pure.

import { servicesOf } from '../../inventory/services/services.ts';
import { isTestFile } from '../../languages/languages.ts';
import { publicUrl, webUrl } from '../../net/urls.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { AvailableUpgrade, Coverage } from '../../schema/findings.ts';
import type { Provider } from '../../schema/provider.ts';
import { plural, relativeTime } from '../../text/words.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import { unknownServiceCoverage } from '../pull/coverage.ts';
import { dismissedServices } from '../pull/dismissed.ts';
import type { NoticeReading } from './notices.ts';
import type { KeptReading } from './readings.ts';
import type { SdkReading } from './releases.ts';
import type { ComparedStep, SourceReadings } from './sources.ts';

type Account = Pick<Coverage, 'covered' | 'reason' | 'cause'>;

/** What a comparison came to, without its spec. */
export type StepOutcome = Omit<ComparedStep, 'spec'> & { specId?: string };

const missed = (reason: string, cause?: Coverage['cause']): Account => ({ covered: false, reason, cause });

function unreadAccount(what: string, { readAt, problem }: KeptReading<unknown>): Account {
  const copy = readAt ? `, so the copy from ${relativeTime(readAt)} was used` : '';
  return missed(`${what} could not be read${copy}. ${problem}`, readAt ? undefined : 'unreachable');
}

function noticeAccounts(provider: Provider, readings: NoticeReading[]): Account[] {
  const failed = readings.filter(({ problem }) => problem);
  if (failed.length === 0 && readings.length > 0)
    return [
      { covered: true, reason: `The notices of ${provider.id} were read, from ${plural(readings.length, 'source')}.` },
    ];
  return failed.map(({ source: { location }, ...reading }) => {
    const where = webUrl(location) ? publicUrl(location) : location;
    // The message of a failed request has its address already.
    const what = `The notices of ${provider.id}${reading.problem?.includes(where) ? '' : ` at ${where}`}`;
    return unreadAccount(what, reading);
  });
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

/** A document says what an API is. What has changed in it is known only to a service that kept the earlier ones. */
function unwatchedApi({ id, sources }: Provider, { inventory }: LocalRepository, isOtherwiseRead: boolean): Account[] {
  const hasDocument = sources.some(({ kind }) => kind === 'openapi');
  const call = inventory.hosts.find(({ provider, file }) => provider === id && !isTestFile(file));
  if (hasDocument && (call || !isOtherwiseRead)) {
    const where = call ? `, whose host is at ${call.file}:${call.line},` : '';
    return [
      missed(
        `Changes to the API of ${id}${where} were not checked. Following its OpenAPI document needs a server.`,
        'needs-server',
      ),
    ];
  }
  return isOtherwiseRead ? [] : [missed(`The catalog has no source that tells of changes to ${id}.`, 'no-source')];
}

export function surveyCoverage(
  repository: LocalRepository,
  { notices, sdks }: SourceReadings,
  steps: readonly StepOutcome[],
): Coverage[] {
  const ofPackages = sdks.map((reading): Coverage => {
    const { provider, ecosystem, name, version } = reading.sdk;
    const own = steps.filter(({ sdk }) => sdk.ecosystem === ecosystem && sdk.name === name && sdk.version === version);
    return { provider, package: { ecosystem, name, version }, ...sdkAccount(reading, own) };
  });
  const ofProviders = repository.inventory.providers.flatMap((provider) => {
    const readings = notices.filter(({ source }) => source.provider === provider.id);
    const isRead = readings.length > 0 || ofPackages.some((entry) => entry.provider === provider.id);
    const accounts = [...noticeAccounts(provider, readings), ...unwatchedApi(provider, repository, isRead)];
    return accounts.map((account) => ({ provider: provider.id, ...account }));
  });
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
