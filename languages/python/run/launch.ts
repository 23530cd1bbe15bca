import { realpathSync } from 'node:fs';
import { effectPattern, fromLibraries } from '../../../libraries/lookup.ts';
import { packagePath } from '../../../platform/package-path.ts';
import { moduleOf, normalName } from '../../../providers/package-names.ts';
import type { RunRequest } from '../../../sandbox/run.ts';
import type { Change, ChangeSpec } from '../../../schema/changespec.ts';
import type { Launch, LaunchRequest } from '../../launch.ts';
import { STAND_IN_HEADER } from '../../world.ts';
import { findInterpreter } from './interpreter.ts';
import type { PythonSdk } from './sdk.ts';
import { chooseSdk, type SdkChoice, type SdkContext } from './sdk-choice.ts';

type PythonRunnerOptions = LaunchRequest & { env?: NodeJS.ProcessEnv };
type Side = 'old' | 'new';

const ORIGINS: Record<PythonSdk['origin'], string> = {
  index: '',
  repository: " (the repository's virtual environment)",
  interpreter: ' (installed in the interpreter)',
};

/** The dotted names that the generic stand-in lacks on the new side. */
function removedNames({ action, target }: Change): string[] {
  if (target.kind !== 'symbol' || (action !== 'removed' && action !== 'moved')) return [];
  const owners = [...(target.owners ?? []), ...(target.module ? [target.module] : [])];
  return owners.map((owner) => (target.name ? `${owner}.${target.name}` : owner));
}

/** The provider's packages that the repository uses. Without a manifest, an import of one still gets the stand-in. */
function chooseSdks({ spec, provider, inventory, files }: PythonRunnerOptions, context: SdkContext) {
  const known = [...(spec.appliesTo?.packages ?? []), ...(provider?.packages ?? [])];
  const modules = new Map(
    known.filter((it) => it.ecosystem === 'pypi').map((it) => [normalName('pypi', it.name), moduleOf(it)]),
  );
  const depth = ({ workspace }: { workspace: string }) =>
    files.some((file) => file.startsWith(`${workspace}/`)) ? workspace.length + 1 : Number(workspace === '.');
  return Promise.all(
    [...modules].map(([name, module]): Promise<SdkChoice> | SdkChoice => {
      const entries = inventory.packages.filter((entry) => entry.ecosystem === 'pypi' && entry.name === name);
      const [nearest] = entries.toSorted((a, b) => depth(b) - depth(a));
      const upgraded = spec.source?.kind === 'pypi' && normalName('pypi', spec.source.name) === name;
      return nearest ? chooseSdk(nearest, module, spec, context) : { name, module, upgraded };
    }),
  );
}

function describeSdks(choices: SdkChoice[], spec: ChangeSpec): Omit<Launch, Side> {
  const label = (sdk?: PythonSdk) => (sdk ? sdk.version + ORIGINS[sdk.origin] : 'generic stand-in');
  const used = choices.filter(({ sides, shortfall, upgraded }) => sides || shortfall || upgraded);
  const unproven = used.filter(({ sides, upgraded }) => upgraded && !sides);
  const sdkChanges = unproven.length > 0 ? spec.changes.filter((change) => change.layer === 'sdk') : [];
  return {
    sdks: used.map(({ name, sides }) => ({ name, old: label(sides?.old), new: label(sides?.new) })),
    uncertain: used.flatMap(({ name, sides, shortfall }) => {
      if (sides) return shortfall ? [`${name} ${sides.old.version} ran on both sides: ${shortfall}.`] : [];
      return [`A generic stand-in ran in place of the Python package ${name}: ${shortfall ?? 'no manifest lists it'}.`];
    }),
    unproven: new Set(sdkChanges.map((change) => change.id)),
    supply: unproven.map(({ name }) => `A Python index that serves ${name} (PIP_INDEX_URL), and a pin of its version.`),
  };
}

/** How to start the Python runner for each side of a comparison, and what the report must say of its SDKs. */
export async function pythonRunners(options: PythonRunnerOptions): Promise<Launch> {
  const { spec, provider, inventory, files } = options;
  const root = realpathSync(options.root);
  const packages = inventory.packages.filter((entry) => entry.ecosystem === 'pypi');
  const workspaces = [...new Set([...packages.map((entry) => entry.workspace), '.'])];
  const around = workspaces.filter((folder) => folder === '.' || files.some((file) => file.startsWith(`${folder}/`)));
  const interpreter = await findInterpreter(
    options.installedIn ?? root,
    around.toSorted((a, b) => b.length - a.length),
    options.env,
  );
  const choices = await chooseSdks(options, { ...options, interpreter });
  const runner = packagePath('languages', 'python', 'runner');
  const libraries = packagePath('libraries');
  const shims = fromLibraries((library) => (library.hasPythonShim ? library : undefined));

  function request(side: Side): RunRequest {
    const folders = [...new Set(choices.flatMap(({ sides }) => sides?.[side].folder ?? []))];
    const modules = (real: boolean) =>
      choices.filter(({ sides }) => Boolean(sides) === real).map(({ module }) => module);
    const settings = {
      path: folders,
      realModules: modules(true),
      genericModules: modules(false),
      removed: side === 'new' && choices.some(({ upgraded }) => upgraded) ? spec.changes.flatMap(removedNames) : [],
      parsers: provider?.webhooks?.parsers?.pypi ?? [],
      secretPrefix: provider?.webhooks?.signature?.secret.prefix,
      declaredModules: packages.map(moduleOf),
      workspaces,
      newMembers: [...new Set(spec.changes.flatMap(({ replacement }) => replacement?.path.match(/\w+/g) ?? []))],
      libraries,
      shims: shims.map(({ id }) => id),
      versions: Object.fromEntries(shims.map(({ id }) => [id, packages.find(({ name }) => name === id)?.version])),
      logPattern: effectPattern('log', /(^|[._])(log|logger|logging)\b/, 'pypi').source,
      standInHeader: STAND_IN_HEADER,
    };
    return {
      // No site packages, user packages or start-up hooks: only what `path` names can be imported.
      argv: [interpreter.executable, '-S', '-s', '-B', runner, JSON.stringify(settings)],
      cwd: root,
      readable: [root],
      programs: [runner, libraries, ...interpreter.folders, ...folders],
      env: { PYTHONHASHSEED: '0', PYTHONUTF8: '1' },
    };
  }
  return { old: request('old'), new: request('new'), ...describeSdks(choices, spec) };
}
