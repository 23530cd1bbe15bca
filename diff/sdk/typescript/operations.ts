// Which request a method sends. Declarations do not say, so the method's compiled body is read, as text.
import path from 'node:path';
import { isObject, objectsOf } from '../../graph/resolve.ts';
import { type PackageFiles, textOfPackageFile } from '../package/files.ts';
import type { Surface } from '../package/surface.ts';

const HEADING = /^([ \t]+)(?:async |static )*(?:[\w$]+\.prototype\.)?_*([\w$]+)(?:\(.*\{$|: | = )/gm;
const VERB =
  /method['"]?: ['"](get|post|put|patch|delete)['"]|['"](GET|POST|PUT|PATCH|DELETE)['"]|(?<!ers)\.(get|post|put|patch|delete)(?:API)?(?:List)?\(/gi;
const PATH = /['"`]((?:\/[a-z]|v\d+\/)[\w/.:{}$()-]*)(?:\?[^'"`\n]*)?['"`]/gi;

/** The one operation that a body names, if it names exactly one. */
function operationIn(body: string): string | undefined {
  const verbs = new Set([...body.matchAll(VERB)].map((match) => (match[1] ?? match[2] ?? match[3])?.toUpperCase()));
  const paths = new Set([...body.matchAll(PATH)].map((match) => match[1]));
  const [verb] = verbs;
  const [template] = paths;
  if (!template || verbs.size !== 1 || paths.size !== 1) return undefined;
  return `${verb} ${path.posix.join('/', template).replace(/\$\{[^}]*?(\w+)\)*\}/g, '{$1}')}`;
}

/** By method name. A name that has several operations in one file has none. */
function operationsIn(script: string): Map<string, string | undefined> {
  const operations = new Map<string, string | undefined>();
  const text = script.replaceAll('\r', '');
  for (const { 1: indent = '', 2: name = '', index } of text.matchAll(HEADING)) {
    if (indent.length > 8) continue;
    let end = text.indexOf('\n', index);
    while (end >= 0 && /\s/.test(text.charAt(end + 1 + indent.length))) end = text.indexOf('\n', end + 1);
    const operation = operationIn(text.slice(index, end < 0 ? undefined : end));
    if (operation)
      operations.set(name, operations.has(name) && operations.get(name) !== operation ? undefined : operation);
  }
  return operations;
}

/** A file's path, without what differs between a script and declarations that were written apart from it. */
function subjectOf(file: string): string {
  const { dir, base } = path.posix.parse(file);
  const folders = dir.split('/').filter((folder) => !/^(types|typings|dist|lib|esm|cjs|resources|)$/.test(folder));
  return [...folders, base.replace(/(Resource|Service|Client)?(\.d)?\.[cm]?[jt]s$/, '')].join('/');
}

/** Fills `Signature.operation` and `TypeGraph.operations`. */
export function addOperations({ graph, locations }: Pick<Surface, 'graph' | 'locations'>, files: PackageFiles): void {
  const scripts = new Map(
    [...files.keys()].filter((file) => /\.[cm]?js$/.test(file)).map((file) => [subjectOf(file), file]),
  );
  const bySubject = new Map<string, ReturnType<typeof operationsIn>>();
  const operationsBeside = (location = '') => {
    const subject = subjectOf(location.replace(/:\d+$/, ''));
    const found = bySubject.get(subject) ?? operationsIn(textOfPackageFile(files, scripts.get(subject) ?? '') ?? '');
    bySubject.set(subject, found);
    return found;
  };
  for (const owner of Object.values(graph.types).filter(isObject)) {
    for (const [name, member] of Object.entries(owner.members)) {
      const signatures = isObject(member.type) && member.type.calls;
      const operation = signatures && operationsBeside(locations.get(member)).get(name);
      if (!operation) continue;
      for (const signature of signatures) signature.operation = operation;
      const [first] = signatures;
      const request = first?.parameters.find(
        ({ name, type }) => !/options/i.test(name) && objectsOf(graph, type).length,
      );
      graph.operations[operation] ??= { ...(request && { request: request.type }), response: first?.returns };
    }
  }
}
