// Tells a provider's SDK from the many libraries that a lockfile also holds, without downloading any.

import { hasWords } from '../../languages/code-text.ts';
import { isTestFile, packageSystemOf, sourceFiles } from '../../languages/languages.ts';
import { moduleOf } from '../../providers/package-names.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';

const SAYS_SO = new Set(['sdk', 'api', 'client']);
const SAYS_NOTHING = new Set(['js', 'ts', 'node', 'py', 'python', 'core', 'server', 'types', 'react', 'next', 'vite']);
const CREDENTIAL = /^[A-Z\d_]+_(?:KEY|TOKEN|SECRET)$/;

/** For a package outside the catalog: the code imports it, and treats it as the client of a service. */
export function looksLikeSdk(
  { ecosystem, name }: { ecosystem: Ecosystem; name: string },
  { inventory, source }: LocalRepository,
): boolean {
  const all = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const words = all.filter((word) => !SAYS_SO.has(word) && !SAYS_NOTHING.has(word));
  const modules = [moduleOf({ ecosystem, name }), ...(packageSystemOf(ecosystem).importsByOtherName ? words : [])];
  if (!inventory.mentions.some((mention) => modules.some((module) => `${mention}.`.startsWith(`${module}.`))))
    return false;
  if (all.some((word) => SAYS_SO.has(word))) return true;

  const signs = [
    ...inventory.mentions.filter((mention) => CREDENTIAL.test(mention)),
    ...inventory.hosts.map(({ host }) => host).filter((host) => hasWords(host, 'api')),
  ];
  if (signs.some((sign) => words.some((word) => hasWords(sign, word)))) return true;

  const named = words.join('|');
  const makesClient = new RegExp(`new (?:${named})[\\w.]*\\(|\\b(?:${named})\\.(?:\\w*Client\\(|api_key\\b)`, 'i');
  return (
    words.length > 0 &&
    sourceFiles(source).some(
      ({ path, text }) =>
        !isTestFile(path) && modules.some((module) => text?.includes(module)) && makesClient.test(text ?? ''),
    )
  );
}
