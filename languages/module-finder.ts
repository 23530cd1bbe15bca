import { moduleOf, normalName } from '../providers/package-names.ts';
import type { KnownPackages } from './language.ts';

/** For languages in which an import names an SDK by beginning with its module, as `acme.billing` does with `acme`. */
export function moduleFinder({ sdks, declared, paths }: KnownPackages): (imported: string) => string | undefined {
  // An application's own `github.rb` or `github/` is not the SDK of that name, unless the SDK is declared too.
  const ownModules = new Set(paths.map((file) => /([\w-]+)(?:\/mod|\/__init__)?\.\w+$/.exec(file)?.[1]));
  const importable = sdks
    .map((sdk) => {
      const name = normalName(sdk.ecosystem, sdk.name);
      return { name, module: moduleOf(sdk), isDeclared: declared.some((found) => found.name === name) };
    })
    .filter(({ module, isDeclared }) => isDeclared || !ownModules.has(module))
    .sort((a, b) => b.module.length - a.module.length || Number(b.isDeclared) - Number(a.isDeclared));
  return (imported) =>
    importable.find(({ module }) => imported.startsWith(module) && !/[\w-]/.test(imported[module.length] ?? ''))?.name;
}
