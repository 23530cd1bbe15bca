// The bump that goes with a patch which cannot serve both sides of a change.

import type { FileSource } from '../checkout/files.ts';
import { membersNamed } from '../diff/graph/resolve.ts';
import { packageStanding } from '../inventory/standing.ts';
import { ecosystemOf, packageSystemOf } from '../languages/languages.ts';
import type { InstalledPackage } from '../languages/packages.ts';
import { packageAt, sdksAt } from '../languages/packages.ts';
import { compareNumbered, firstSending } from '../languages/versions.ts';
import { normalName } from '../providers/package-names.ts';
import type { Upgrade } from '../schema/repair.ts';
import { movedPathOf } from '../verify/payloads/moved.ts';
import { stepsOf } from '../verify/payloads/targets.ts';
import type { Plan, PlannedSite } from '../verify/run/plan.ts';
import type { FileText } from './hooks.ts';
import { respellings } from './respelling.ts';

export interface UpgradePatch {
  upgrades: Upgrade[];
  files: FileText[];
  /** What the patch cannot do itself. */
  uncertain: string[];
}

export type UpgradedSite = Pick<PlannedSite, 'file' | 'change'> & Partial<Pick<PlannedSite, 'why'>>;
type Upgrading = Pick<Plan, 'spec' | 'inventory'>;

const PLAIN_VERSION = /^[\w.+-]+$/;

/** The played provider takes any field before the change. The real one knows only those of its old types. */
export function sendsWhatIsNew(sites: PlannedSite[], { contract }: Plan): boolean {
  return sites.some(({ kind, change, why }) => {
    if (respellings([change]).length === 0 || change.layer === 'sdk') return false;
    if (change.target.kind === 'operation') return movedPathOf(change) !== undefined && change.action === 'moved';
    if (kind === 'value') return change.action !== 'deprecated' && change.target.member !== undefined;
    const [first = ''] = stepsOf(change.replacement?.path ?? '');
    return membersNamed(contract.old, { ref: why.owner ?? change.target.owners?.[0] ?? '' }, first).length === 0;
  });
}

/** The releases that bring the change, for each SDK that the sites use and that does not have it yet. */
function packagesBehind(sites: UpgradedSite[], { spec, inventory }: Upgrading): Map<InstalledPackage, string> {
  const { packages = [], apiVersion } = spec.appliesTo ?? {};
  const wanted = sites.flatMap(({ file }) => {
    const ecosystem = ecosystemOf(file);
    const named = packages.flatMap(({ name, to, ...step }) => {
      const installed =
        step.ecosystem === ecosystem && packageAt(inventory, ecosystem, normalName(ecosystem, name), file);
      return installed ? [[installed, to] as const] : [];
    });
    if (named.length > 0 || !apiVersion) return named;
    return sdksAt(inventory, spec.provider, ecosystem, file).flatMap(({ sdk, installed }) => {
      const to = firstSending(sdk, apiVersion.to);
      return to ? [[installed, to] as const] : [];
    });
  });
  return new Map(
    wanted.filter(([installed, to]) => PLAIN_VERSION.test(to) && packageStanding(installed, { to }).exposure !== 'now'),
  );
}

/** Empty where the repository is already on the new side, or the provider has only one. */
export async function bumpFor(sites: UpgradedSite[], plan: Upgrading, source: FileSource): Promise<UpgradePatch> {
  const texts = new Map<string, string>();
  const read = (file: string) => texts.get(file) ?? source.read(file);
  const edit = (file: string, change: (text: string) => string): string[] => {
    const text = read(file) ?? '';
    if (change(text) === text) return [];
    texts.set(file, change(text));
    return [file];
  };
  const bump: UpgradePatch = { upgrades: [], files: [], uncertain: [] };
  for (const [installed, to] of packagesBehind(sites, plan)) {
    const { upgrading } = await packageSystemOf(installed.ecosystem).loadManifests();
    const prefix = installed.workspace === '.' ? '' : `${installed.workspace}/`;
    const manifests = source.paths.filter(
      (file) => file.startsWith(prefix) && upgrading?.files.test(file.slice(prefix.length)),
    );
    const files = manifests.flatMap((file) => edit(file, (text) => upgrading?.raise(text, installed, to) ?? text));
    const shared = await upgrading?.raiseShared?.(read, installed, to);
    if (shared) files.push(...edit(shared.file, () => shared.text));
    // Workspaces that share a requirement have it raised once.
    if (shared && files.length === 0 && texts.has(shared.file)) continue;
    bump.upgrades.push({ kind: 'package', name: installed.name, to, files });
    if (!texts.has(installed.file) && !manifests.includes(installed.file)) {
      bump.uncertain.push(`${installed.file} is not updated. Install ${installed.name} ${to} before merging.`);
    }
  }
  const { provider, appliesTo } = plan.spec;
  const { from, to } = appliesTo?.apiVersion ?? {};
  const changesWire = sites.some(({ change }) => change.layer !== 'sdk');
  if (to && PLAIN_VERSION.test(to) && (changesWire || bump.upgrades.length > 0)) {
    const pins = plan.inventory.pins.filter((pin) => pin.provider === provider && (pin.forSdk || pin.via !== 'option'));
    const older = pins.filter(({ version }) => !version || compareNumbered(version, to) < 0);
    // A pin at the old release's own version follows the SDK, whose types describe no other. An earlier one is a choice.
    const behind = older.filter(({ version, forSdk }) => changesWire || (forSdk && version && version === from));
    for (const { file, line, version } of older.filter((pin) => pin.forSdk && pin.version && !behind.includes(pin)))
      bump.uncertain.push(`${file}:${line} keeps API version ${version}, and the new release's types describe ${to}.`);
    const files = behind.flatMap(({ version, writtenAt }) =>
      version && writtenAt
        ? edit(writtenAt.file, (text) =>
            ['"', "'", '`'].reduce((all, quote) => all.replaceAll(quote + version + quote, quote + to + quote), text),
          )
        : [],
    );
    const isUnknown = changesWire && pins.length === 0 && !sites.some(({ why }) => !why || why.origin.kind === 'sdk');
    if (behind.length > 0 || isUnknown) bump.upgrades.push({ kind: 'apiVersion', name: provider, to, files });
  }
  return { ...bump, files: [...texts].map(([file, text]) => ({ file, text })) };
}
