import type { Manifests } from '../../language.ts';
import type { InstalledPackage } from '../../packages.ts';
import { pythonPackages } from './packages.ts';

export const pypiManifests: Manifests = {
  packagesIn: pythonPackages,
  upgrading: { files: /^(pyproject\.toml|Pipfile|setup\.(py|cfg)|requirements[\w./-]*\.(txt|in))$/, raise },
};

function raise(text: string, { name }: InstalledPackage, to: string): string {
  const pattern = name.replace(/[-_.]/g, '[-_.]');
  // A requirement with hashes is a lockfile's, and only its tool can write the new ones.
  if (text.includes('--hash=')) return text;
  const specifier = new RegExp(
    `((?:^|["'\\s])${pattern}(?:\\[[^\\]]*\\])? *\\(?)([=~>]=|[<>]=?) *\\d[\\w.*]*(?: *, *[<>!=]=? *[\\w.*]+)*`,
    'gim',
  );
  const table = new RegExp(`^(${pattern} *= *(?:\\{.*version *= *)?["'])(\\^|~=?|[=>]=)?\\d[^"']*`, 'gim');
  return text
    .replace(specifier, (_, head, operator) => head + (/^[=~]=/.test(operator) ? operator : '>=') + to)
    .replace(table, (_, head, operator = '') => head + operator + to);
}
