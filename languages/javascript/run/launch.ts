import path from 'node:path';
import semver from 'semver';
import { HeadwaterError } from '../../../platform/errors.ts';
import { packagePath } from '../../../platform/package-path.ts';
import type { Launch, LaunchRequest } from '../../launch.ts';
import type { InstalledPackage } from '../../packages.ts';
import { packageAt } from '../../packages.ts';
import { type NpmSdk, provideNpmSdk } from './sdk.ts';

interface Versions {
  old: string;
  new: string;
}

/**
 * The spec's own two versions, so that the sides differ by this step alone. Code that is too old or too new for
 * those is run with its own version, which is then raised only as far as the step.
 */
function versionsOf(installed: InstalledPackage, request: LaunchRequest): Versions {
  const own = installed.version ?? installed.range ?? 'latest';
  const step = request.spec.appliesTo?.packages?.find(
    ({ ecosystem, name }) => ecosystem === 'npm' && name === installed.name,
  );
  if (!step) return { old: own, new: own };
  if (!request.installed) return { old: step.from ?? own, new: step.to };
  const hasChange = semver.valid(step.to) && semver.validRange(own) && !semver.gtr(step.to, own);
  return { old: own, new: hasChange ? own : step.to };
}

export async function javascriptRunners(request: LaunchRequest): Promise<Launch> {
  const { root, spec, provider, inventory, files } = request;
  const named = [...(spec.appliesTo?.packages ?? []), ...(provider?.packages ?? [])];
  const names = new Set(named.filter(({ ecosystem }) => ecosystem === 'npm').map(({ name }) => name));
  const supply: string[] = [];
  const provide = (name: string, version: string) =>
    provideNpmSdk({ ...request, name, version }).catch((error) => {
      if (!(error instanceof HeadwaterError) || error.kind !== 'input') throw error;
      supply.push(`Make ${name}@${version} available from the registry. ${error.message}`);
      return undefined;
    });

  const sdks: { name: string; old: NpmSdk; new: NpmSdk }[] = [];
  for (const name of names) {
    const installed = files.map((file) => packageAt(inventory, 'npm', name, file)).find(Boolean);
    if (!installed) continue;
    const wanted = versionsOf(installed, request);
    const [old, next = old] = await Promise.all(
      [...new Set(Object.values(wanted))].map((version) => provide(name, version)),
    );
    if (old && next) sdks.push({ name: installed.alias ?? name, old, new: next });
  }

  const runner = packagePath('dist', 'runner', 'javascript.cjs');
  const side = (which: keyof Versions) => ({
    argv: [process.execPath, runner],
    cwd: root,
    readable: [root],
    programs: [path.dirname(runner), ...sdks.map((sdk) => sdk[which].root)],
  });
  const folders = (which: keyof Versions) => Object.fromEntries(sdks.map((sdk) => [sdk.name, sdk[which].folder]));
  const isSwapped = sdks.some((sdk) => sdk.old.version !== sdk.new.version);
  return {
    old: side('old'),
    new: side('new'),
    folders: { old: folders('old'), new: folders('new') },
    sdks: sdks.map((sdk) => ({ name: sdk.name, old: sdk.old.version, new: sdk.new.version })),
    uncertain: [],
    supply: supply.sort(),
    unproven: new Set(isSwapped ? [] : spec.changes.filter(({ layer }) => layer === 'sdk').map(({ id }) => id)),
  };
}
