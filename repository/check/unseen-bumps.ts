// The changed manifests and lockfiles that may hold a bump which the inventory cannot see. Pure.
import path from 'node:path';
import { diffLines } from 'diff';
import { type FileSource, isText } from '../../checkout/files.ts';
import type { Bump, Inventory } from '../../inventory/inventory.ts';
import { isTestFile, PACKAGE_SYSTEMS } from '../../languages/languages.ts';
import type { InstalledPackage } from '../../languages/packages.ts';
import { providerSign } from '../../languages/unparsed-code.ts';
import { isWatchable } from '../../providers/package-names.ts';
import type { CheckedBump } from '../../schema/findings.ts';

/** A repository at one of the two revisions. */
export interface Revision {
  source: FileSource;
  inventory: Inventory;
}

export interface DependencyChange {
  before: Revision;
  after: Revision;
  /** The manifests and lockfiles that differ, or that only one revision has. */
  changed: string[];
  /** What the inventories show. */
  bumps: Bump[];
}

/** The names of the files in which any ecosystem states versions, whether or not they are read. */
const DEPENDENCY_FILE = new RegExp(
  `^(?:${[
    String.raw`.*[.-]lock(?:b|file|\.(?:json|ya?ml|toml))?|npm-shrinkwrap\.json|pylock\..*toml|.*\.resolved`,
    String.raw`package\.(?:json5?|yaml)|pnpm-workspace\.yaml|\.yarnrc\.yml|deno\.jsonc?|import_?map\.json|jsr\.json`,
    String.raw`pyproject\.toml|Pipfile|setup\.(?:py|cfg)|.*(?:requirements|constraints).*\.(?:txt|in|pip)`,
    String.raw`(?:environment|conda).*\.ya?ml|pixi\.toml`,
    String.raw`go\.mod|Gemfile|.*\.gemspec|composer\.json|Cargo\.toml|mix\.exs|pubspec\.yaml|Package\.swift|Podfile`,
    String.raw`pom\.xml|.*\.(?:gradle(?:\.kts)?|sbt)|gradle\.properties|.*\.versions\.toml|deps\.edn|project\.clj`,
    String.raw`.*\.(?:cs|fs|vb)proj|Directory\..*\.props|packages\.config`,
  ].join('|')})$`,
);
/** In many formats, such a line belongs to a package that is named a little above it. */
const VERSION_LINE = /^\W*(?:version|rev|revision|ref|reference|tag|resolved|specifier)\b/i;
const NOT_COMPARED = 'Headwater does not compare the packages of this format';
const LINES_ABOVE = 6;
const DIFF_MS = 2000;
/** Where packages are kept says nothing of whose they are. */
const PACKAGE_HOST = /https?:\/\/[^\s"']*|\b(?:github|gitlab)\.com\b|\b(?:com|io)\.github\b/g;

export function isDependencyFile(file: string): boolean {
  const isKnown =
    DEPENDENCY_FILE.test(path.posix.basename(file)) || /(?:^|\/)requirements\/[^/]+\.(?:txt|in)$/.test(file);
  return isKnown && !isTestFile(file);
}

/** The lines that `after` adds or alters, with their numbers. Each has the lines above it that say whose it is. */
function changedLines(before: string, after: string): { line: number; text: string }[] {
  const lines = after.split('\n');
  const options = { ignoreWhitespace: true, timeout: DIFF_MS };
  const parts = diffLines(before, after, options) ?? [{ added: true, removed: false, count: lines.length }];
  const changed: number[] = [];
  let next = 0;
  for (const { added, removed, count } of parts) {
    if (removed) continue;
    for (let index = next; added && index < next + count; index += 1) changed.push(index);
    next += count;
  }
  return changed.map((index) => {
    const start = VERSION_LINE.test(lines[index] ?? '') ? Math.max(0, index - LINES_ABOVE) : index;
    const text =
      lines
        .slice(start, index + 1)
        .join('\n')
        .split(/\n\s*\n/)
        .at(-1) ?? '';
    return { line: index + 1, text: text.replace(PACKAGE_HOST, (url) => (url.endsWith('.tgz') ? url : '')) };
  });
}

/** Whether the inventories know the versions in this file, or would if its format were the one that its name suggests. */
function isOfReadEcosystem(file: string): boolean {
  const name = path.posix.basename(file);
  const isLock =
    /^(?:package-lock|npm-shrinkwrap|pnpm-|yarn\.|\.yarnrc|bun\.|uv\.|poetry\.|pdm\.|pylock|Pipfile|constraints)/.test(
      name,
    );
  return (
    isLock || PACKAGE_SYSTEMS.some(({ ecosystem, manifestFiles }) => isWatchable(ecosystem) && manifestFiles.test(file))
  );
}

/** The packages that both revisions have, and of which one revision does not tell the version. */
function packagesOfUnknownVersion({ before, after, bumps }: DependencyChange): InstalledPackage[] {
  return after.inventory.packages.filter((now) => {
    const was = before.inventory.packages.find(
      ({ name, workspace }) => name === now.name && workspace === now.workspace,
    );
    const isSeen = bumps.some((bump) => bump.kind === 'package' && bump.name === now.name);
    return was && now.direct && !isSeen && !(was.version && now.version);
  });
}

/** The releases of other ecosystems are known by their numbers alone. */
function whyIncomparable(file: string, { before, after }: DependencyChange): string | undefined {
  for (const now of after.inventory.packages) {
    if (now.file !== file || !now.provider || !now.direct || isWatchable(now.ecosystem)) continue;
    const was = before.inventory.packages.find(
      ({ name, workspace }) => name === now.name && workspace === now.workspace,
    );
    const [from, to] = [was, now].map((each) => each?.version ?? each?.range);
    if (from && to && from !== to) return `It takes ${now.name} from ${from} to ${to}. ${NOT_COMPARED}.`;
  }
  return undefined;
}

function whyUnreadable(file: string, { before, after }: DependencyChange): string | undefined {
  const isRead = ({ source, inventory }: Revision) =>
    !source.paths.includes(file) || (isText(source.read(file)) && !inventory.unusable.includes(file));
  // Bun prefers its text lockfile.
  const isSuperseded =
    file.endsWith('bun.lockb') && [before, after].every(({ source }) => source.paths.includes(file.slice(0, -1)));
  return isSuperseded || (isRead(before) && isRead(after))
    ? undefined
    : 'It cannot be read, so a bump in it would go unseen.';
}

/** `providers` are the names of all that may have an SDK. `isSdk` is asked of the packages that the inventory has. */
export function unseenBumps(
  change: DependencyChange,
  providers: readonly string[],
  isSdk: (found: InstalledPackage) => boolean,
): CheckedBump[] {
  const unknown = packagesOfUnknownVersion(change);
  const anySdk = providerSign([...providers, 'sdk'], []);

  function whyUnseen(file: string): string | undefined {
    const isRead = isOfReadEcosystem(file);
    if (isRead && unknown.length === 0) return undefined;
    const [before = '', after = ''] = [change.before, change.after].map(({ source }) => source.read(file));
    for (const { line, text } of changedLines(before, after)) {
      const words = new Set(text.split(/[^\w@./-]+|(?<=\w)@|node_modules\//));
      const sdk = unknown.find((found) => words.has(found.name) && isSdk(found));
      if (sdk) return `Line ${line} changes ${sdk.name}, and the two versions cannot be told from it.`;
      const named = isRead ? undefined : anySdk.exec(text)?.[0];
      if (named) return `${NOT_COMPARED}, and line ${line} changes a package named after "${named}".`;
    }
    return undefined;
  }

  return change.changed.flatMap((file): CheckedBump[] => {
    const reason = whyUnreadable(file, change) ?? whyIncomparable(file, change) ?? whyUnseen(file);
    if (!reason && isOfReadEcosystem(file)) return [];
    const account = reason
      ? { basis: 'unknown' as const, reason }
      : {
          basis: 'ignored' as const,
          reason: `${NOT_COMPARED}, and no changed line names a provider.`,
        };
    return [{ kind: 'package', name: file, from: '?', to: '?', ...account }];
  });
}
