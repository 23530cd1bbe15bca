// Which copy of the provider's SDK each side of a comparison runs.
import pep440 from '@renovatebot/pep440';
import { HeadwaterError } from '../../../platform/errors.ts';
import { normalName } from '../../../providers/package-names.ts';
import type { ChangeSpec } from '../../../schema/changespec.ts';
import type { InstalledPackage } from '../../packages.ts';
import { installedCopies, type PythonSdk, type PythonSdkRequest, providePythonSdk } from './sdk.ts';

/** With no `sides`, the generic stand-in takes the SDK's place. */
export interface SdkChoice {
  name: string;
  module: string;
  sides?: { old: PythonSdk; new: PythonSdk };
  /** The spec is of a release of this very package. */
  upgraded: boolean;
  /** Why the versions that the comparison calls for are not the ones that run. */
  shortfall?: string;
}

export type SdkContext = Omit<PythonSdkRequest, 'name' | 'version' | 'module'>;

const isBefore = (version: string | undefined, other: string): version is string =>
  version !== undefined && pep440.valid(version) !== null && pep440.valid(other) !== null && pep440.lt(version, other);

/**
 * A release of the SDK runs at its old and new versions. A change on the wire runs the repository's own version on
 * both sides, so that only the payloads differ. Real code on one side is never compared with a stand-in on the other.
 */
export async function chooseSdk(
  { name, version: locked }: Pick<InstalledPackage, 'name' | 'version'>,
  module: string,
  spec: ChangeSpec,
  context: SdkContext,
): Promise<SdkChoice> {
  const release = spec.appliesTo?.packages?.find(
    (it) => it.ecosystem === 'pypi' && normalName('pypi', it.name) === name,
  );
  const [installed] = installedCopies(name, context.interpreter);
  const current = locked ?? installed?.version;
  const old = release && !isBefore(current, release.to) ? release.from : current;
  const choice = { name, module, upgraded: release !== undefined };
  if (old === undefined) return { ...choice, shortfall: 'no version of it is pinned or installed' };

  const provide = (version: string) => providePythonSdk({ ...context, name, module, version });
  try {
    const before = await provide(old);
    return { ...choice, sides: { old: before, new: release ? await provide(release.to) : before } };
  } catch (error) {
    // Bytes that contradict the lockfile are an alarm, not an absence.
    if (!(error instanceof HeadwaterError) || error.kind === 'conflict') throw error;
    const shortfall = error.message.replace(/\.$/, '');
    const changesSdk = release && spec.changes.some((change) => change.layer === 'sdk');
    return { ...choice, shortfall, ...(installed && !changesSdk && { sides: { old: installed, new: installed } }) };
  }
}
