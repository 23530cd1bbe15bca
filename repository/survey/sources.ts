// The specs for a repository that has no server: its providers' notices, and comparisons of its SDKs' releases.

import { inWorkspaces } from '../../languages/packages.ts';
import type { Upstreams } from '../../net/upstreams.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { isSdkIn } from '../../providers/catalog.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';
import type { CheckOptions } from '../check/check.ts';
import { type PackageStep, specWithNoChanges } from '../check/steps.ts';
import { versionOrder } from '../pull/coverage.ts';
import { leftoversIn, wordsInCode } from './leftovers.ts';
import { type CaptureSource, type NoticeReading, rawCallOf, readNotices } from './notices.ts';
import type { ReadingOptions } from './readings.ts';
import { type InstalledSdk, installedSdks, readSdk, type SdkReading } from './releases.ts';

export interface SurveyOptions extends Omit<CheckOptions, 'base' | 'connect' | 'diff'>, ReadingOptions {
  /** The draft spec of two releases. Given the words of the code, it may leave out what that cannot reach. */
  diff(step: PackageStep, upstreams: Upstreams, words?: ReadonlySet<string>): Promise<ChangeSpec>;
  capture: CaptureSource;
  /** What could not be checked makes the verdict INDETERMINATE. */
  strict?: boolean;
}

/** What the sources said. No release has been downloaded yet. */
export interface SourceReadings {
  notices: NoticeReading[];
  sdks: SdkReading[];
}

export interface SdkStep {
  sdk: InstalledSdk;
  /** `upgrade` leads from the installed release to the latest, and `history` from an earlier one to the installed. */
  kind: 'upgrade' | 'history';
  from: string;
  to: string;
}

export interface ComparedStep extends SdkStep {
  spec?: ChangeSpec;
  /** Why the releases could not be compared. */
  problem?: string;
}

export interface SurveySpecs {
  specs: ChangeSpec[];
  steps: ComparedStep[];
  /** Why sources could not be read or compared, each after the name of its provider or package. */
  problems: string[];
  /** Whether a file is in a workspace that has the release which the spec is about. */
  isUpgraded(spec: ChangeSpec, file: string): boolean;
}

export async function readSources({ inventory }: LocalRepository, options: SurveyOptions): Promise<SourceReadings> {
  async function read(sdk: InstalledSdk): Promise<SdkReading> {
    const reading = await readSdk(sdk, options);
    // Casts hide what the provider's API has lost, and a package that is only related to it does not describe that API.
    const isRelated = options.catalog.byPackage(sdk.ecosystem, sdk.name) && !isSdkIn(options.catalog, sdk);
    return isRelated ? { ...reading, earlier: undefined } : reading;
  }
  const [notices, sdks] = await Promise.all([
    readNotices(inventory, options),
    Promise.all(installedSdks(inventory, options.packages).map(read)),
  ]);
  return { notices, sdks };
}

/** Newest first, so that the differ reads the installed release only once. */
export function sdkStepsOf({ sdk, latest, earlier }: SdkReading): SdkStep[] {
  const { ecosystem, version } = sdk;
  if (!version) return [];
  const isBehind = latest && versionOrder(ecosystem)(version, latest) < 0;
  return [
    ...(isBehind ? [{ sdk, kind: 'upgrade' as const, from: version, to: latest }] : []),
    ...(earlier ? [{ sdk, kind: 'history' as const, from: earlier, to: version }] : []),
  ];
}

/** Downloads at once what the comparisons will then read one after another. They report what fails. */
async function download(steps: SdkStep[], { upstreams, progress }: SurveyOptions): Promise<void> {
  if (steps.length > 0) progress?.('Downloading releases');
  const releases = new Map(
    steps.flatMap(({ sdk, from, to }) =>
      [from, to].map((version) => [`${sdk.ecosystem} ${sdk.name} ${version}`, { ...sdk, version }] as const),
    ),
  );
  await Promise.allSettled(
    [...releases.values()].map(
      ({ ecosystem, name, version }) => isWatchable(ecosystem) && upstreams[ecosystem].fetch(name, version),
    ),
  );
}

export async function compareSources(
  repository: LocalRepository,
  { notices, sdks }: SourceReadings,
  options: SurveyOptions,
): Promise<SurveySpecs> {
  const words = new Map<Ecosystem, Set<string>>();
  function wordsFor({ ecosystem }: InstalledSdk): Set<string> {
    const inCode = words.get(ecosystem) ?? wordsInCode(repository.source, ecosystem);
    words.set(ecosystem, inCode);
    return inCode;
  }

  async function compare(step: SdkStep): Promise<ComparedStep> {
    const { sdk, kind, from, to } = step;
    options.progress?.(`Comparing ${sdk.name} ${from} with ${to}`);
    try {
      // A request over raw HTTP names no method, and the SDK's types tell of its answer too.
      const isCalledRaw = rawCallOf(sdk.provider, repository.inventory) !== undefined;
      const spec = await options.diff({ ...sdk, from, to }, options.upstreams, isCalledRaw ? undefined : wordsFor(sdk));
      return { ...step, spec: kind === 'history' ? leftoversIn(spec, wordsFor(sdk)) : spec };
    } catch (error) {
      if (!(error instanceof HeadwaterError)) throw error;
      // The types may still be checked, where it is only the comparison that fails.
      const isCheckable = kind === 'upgrade' && error.kind !== 'unavailable';
      return {
        ...step,
        problem: error.message,
        spec: isCheckable ? specWithNoChanges({ ...sdk, from, to }) : undefined,
      };
    }
  }

  const planned = sdks.flatMap(sdkStepsOf);
  await download(planned, options);
  const steps: ComparedStep[] = [];
  for (const step of planned) steps.push(await compare(step));

  const tests = steps.map(({ spec, sdk }) => ({ spec, has: inWorkspaces(repository.inventory, sdk, sdk.workspaces) }));
  const noticed = notices.flatMap(({ content }) => content?.specs ?? []).filter(({ changes }) => changes.length > 0);
  const all = [...noticed, ...steps.flatMap(({ spec }) => spec ?? [])];
  return {
    specs: [...new Map(all.map((spec) => [spec.id, spec])).values()],
    steps,
    problems: [
      ...notices.flatMap(({ source, problem }) => (problem ? `${source.provider}. ${problem}` : [])),
      ...[...sdks, ...steps].flatMap(({ sdk, problem }) => (problem ? `${sdk.name}. ${problem}` : [])),
    ],
    isUpgraded({ id }, file) {
      const own = tests.filter(({ spec }) => spec?.id === id);
      return own.length === 0 || own.some(({ has }) => has(file));
    },
  };
}

/** The specs that `check` with no `--base` uses for a repository. All are drafts. */
export async function surveySpecs(
  repository: LocalRepository,
  options: SurveyOptions,
): Promise<SurveySpecs & { readings: SourceReadings }> {
  const readings = await readSources(repository, options);
  return { ...(await compareSources(repository, readings, options)), readings };
}
