// Tells the bumps that are worth checking from the many that a lockfile also holds, without downloading any.

import type { Inventory } from '../../inventory/inventory.ts';
import { hasWords } from '../../languages/code-text.ts';
import { isTestFile, packageSystemOf, sourceFiles } from '../../languages/languages.ts';
import { moduleOf } from '../../providers/package-names.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';

const SAYS_SO = new Set(['sdk', 'api', 'client']);
const SAYS_NOTHING = new Set(['js', 'ts', 'node', 'py', 'python', 'core', 'server', 'types', 'react', 'next', 'vite']);
const CREDENTIAL = /^[A-Z\d_]+_(?:KEY|TOKEN|SECRET)$/;

type NamedPackage = { ecosystem: Ecosystem; name: string };

function namesOf({ ecosystem, name }: NamedPackage, { packages }: Inventory) {
  const all = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const words = all.filter((word) => !SAYS_SO.has(word) && !SAYS_NOTHING.has(word));
  const aliases = packages.flatMap((found) => (found.name === name && found.alias) || []);
  const others = packageSystemOf(ecosystem).importsByOtherName ? words : aliases;
  return { all, words, modules: [moduleOf({ ecosystem, name }), ...others] };
}

export function isImported(named: NamedPackage, { inventory }: LocalRepository): boolean {
  const { modules } = namesOf(named, inventory);
  return inventory.mentions.some((mention) => modules.some((module) => `${mention}.`.startsWith(`${module}.`)));
}

/** As by `require(name)`. The `types` proof then says where. */
export function mayBeImportedByComputedName({ ecosystem, name }: NamedPackage, { source }: LocalRepository): boolean {
  return sourceFiles(source).some(
    ({ path, language, text = '' }) =>
      language.packages.ecosystem === ecosystem && !isTestFile(path) && language.computedImportsOf?.(text, name).length,
  );
}

export const isPrereleaseVersion = (version: string) => /\d-|\d\.?(?:a|b|rc|dev)\d/.test(version);

/** By semantic versioning: the first number that is not zero differs, or the old release was a prerelease. */
export function mayBreak({ from, to }: { from: string; to: string }): boolean {
  const line = (version: string) => /^\D*((?:0\.)*\d+)/.exec(version)?.[1];
  return line(from) !== line(to) || isPrereleaseVersion(from);
}

/** For a package outside the catalog: the code imports it, and treats it as the client of a service. */
export function looksLikeSdk(named: NamedPackage, repository: LocalRepository): boolean {
  const { inventory, source } = repository;
  const { all, words, modules } = namesOf(named, inventory);
  if (!isImported(named, repository)) return false;
  if (all.some((word) => SAYS_SO.has(word))) return true;

  const signs = [
    ...inventory.mentions.filter((mention) => CREDENTIAL.test(mention)),
    ...inventory.hosts.map(({ host }) => host).filter((host) => hasWords(host, 'api')),
  ];
  if (signs.some((sign) => words.some((word) => hasWords(sign, word)))) return true;

  const either = words.join('|');
  const makesClient = new RegExp(`new (?:${either})[\\w.]*\\(|\\b(?:${either})\\.(?:\\w*Client\\(|api_key\\b)`, 'i');
  return (
    words.length > 0 &&
    sourceFiles(source).some(
      ({ path, text }) =>
        !isTestFile(path) && modules.some((module) => text?.includes(module)) && makesClient.test(text ?? ''),
    )
  );
}
