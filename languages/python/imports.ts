// The packages that import statements name.
import { moduleOf, normalName } from '../../providers/package-names.ts';
import { type Code, matchesIn } from '../code-text.ts';
import type { KnownPackages, PackageImport } from '../language.ts';

const IMPORT = /^[ \t]*(?:from ([a-zA-Z][\w.]*) import[ (]+(\w*)|import ([\w., ]+))/gm;

export function pypiImportsIn(code: Code): PackageImport[] {
  return [...matchesIn(code, IMPORT)].flatMap(({ 1: from, 2: first, 3: listed = '', index }) => {
    const names = from ? [`${from}.${first}`] : listed.split(',').map((name) => name.trim().replace(/ .*/, ''));
    return names.map((name) => ({ name, index }));
  });
}

export function pypiPackageFinder({ sdks, declared, paths }: KnownPackages) {
  // An application's own `github/` is not the SDK of that name, unless the SDK is declared too.
  const ownModules = new Set(paths.map((file) => /(\w+)(?:\/__init__)?\.py$/.exec(file)?.[1]));
  const importable = sdks
    .map((sdk) => ({ name: normalName('pypi', sdk.name), module: moduleOf(sdk) }))
    .filter(({ name, module }) => !ownModules.has(module) || declared.some((found) => found.name === name));
  return (imported: string) => importable.find(({ module }) => `${imported}.`.startsWith(`${module}.`))?.name;
}
