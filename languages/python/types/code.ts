// The application's Python files, as the checker reads them.
import { folded } from '../../../text/names.ts';
import type { Syntax } from '../../tree.ts';
import { PythonResolver } from '../read/resolve.ts';
import type { ApplicationCode } from './application/application.ts';

export interface CodeRequest {
  packageName: string;
  /** What can be imported from either release. */
  topNames: string[];
  files: string[];
  read(file: string): string | undefined;
  lower(file: string, text: string): Syntax;
}

/** A source distribution may have a `utils` beside its package, and the application's own is not that one. */
function namesOfPackage({ packageName, topNames, files }: CodeRequest): Set<string> {
  const own = new Set(files.flatMap((file) => file.replace(/\.py$/, '').split('/')));
  const isMain = (name: string) => topNames.length === 1 || folded(packageName).includes(folded(name));
  return new Set(topNames.filter((name) => isMain(name) || !own.has(name)));
}

export function applicationCode(request: CodeRequest): ApplicationCode {
  const { packageName, files, lower } = request;
  const names = namesOfPackage(request);
  const isOfPackage = (specifier: string) => names.has(specifier.split('.')[0] ?? '');
  const resolver = new PythonResolver(files, isOfPackage);
  const textOf = (file: string) => request.read(file) ?? '';
  const users: string[] = [];
  const importers = new Map<string, string[]>();
  for (const file of files) {
    const specifiers = resolver.specifiersIn(textOf(file));
    if (specifiers.some(isOfPackage)) users.push(file);
    for (const target of new Set(specifiers.flatMap((specifier) => resolver.resolve(file, specifier) ?? []))) {
      importers.set(target, [...(importers.get(target) ?? []), file]);
    }
  }
  const trees = new Map<string, Syntax>();
  function syntaxOf(file: string): Syntax {
    const syntax = trees.get(file) ?? lower(file, textOf(file));
    trees.set(file, syntax);
    return syntax;
  }
  return {
    packageName,
    resolver,
    isOfPackage,
    users,
    importersOf: (file) => importers.get(file) ?? [],
    textOf,
    syntaxOf,
  };
}
