import type { Program, Symbol as TypeScriptSymbol } from 'typescript';
import type { TypeGraph } from '../../../schema/type-graph.ts';
import { eventsOf } from '../../graph/events.ts';
import { pinnedApiVersion } from '../package/api-version.ts';
import type { PackageFiles } from '../package/files.ts';
import type { SdkRelease, Surface } from '../package/surface.ts';
import { ts } from './compiler.ts';
import type { Focus } from './focus.ts';
import { enginesOf, entryPoints, formatsOf, isOfFamily, NPM_MANIFEST, readManifest } from './manifest.ts';
import { addOperations } from './operations.ts';
import { createProgram, fileOf, sourceOf } from './program.ts';
import { readScriptSurface } from './scripts.ts';
import { TypeReader } from './types.ts';

/** Each specifier's module: its entry file, or a `declare module` block of that name. */
function modulesOf(program: Program, name: string, entries: Map<string, string>): Map<string, TypeScriptSymbol> {
  const checker = program.getTypeChecker();
  const modules = new Map<string, TypeScriptSymbol>();
  for (const [specifier, file] of entries) {
    const source = sourceOf(program, file);
    const symbol = source && checker.getSymbolAtLocation(source);
    if (symbol) modules.set(specifier, symbol);
  }
  for (const symbol of checker.getAmbientModules()) {
    const specifier = symbol.name.slice(1, -1);
    const isOwn = `${specifier}/`.startsWith(`${name}/`) && symbol.declarations?.some(fileOf);
    if (isOwn) modules.set(specifier, symbol);
  }
  return modules;
}

function readModules(reader: TypeReader, name: string, modules: Map<string, TypeScriptSymbol>, focus?: Focus) {
  const read = ([specifier, symbol]: [string, TypeScriptSymbol]) => {
    const module = reader.define(`"${specifier}"`, () => reader.objects.module(symbol), symbol);
    // Of two types with one name, the plain name goes to the one nearest the package's own entry, in every release.
    reader.finish();
    return [specifier, module] as const;
  };
  if (focus) {
    for (const module of modules) if (focus.isSpelled(module[0].slice(name.length))) read(module);
    focus.readRest();
  }
  return Object.fromEntries([...modules].map(read));
}

/** The packages of the same family that the declarations take from, and that are not there to be read. */
function missingCompanions(program: Program, name: string): string[] {
  const checker = program.getTypeChecker();
  return program
    .getSourceFiles()
    .filter(fileOf)
    .flatMap((source) => source.statements)
    .flatMap((node) => ((ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) && node.moduleSpecifier) || [])
    .filter(ts.isStringLiteral)
    .filter((specifier) => isOfFamily(name, specifier.text) && !checker.getSymbolAtLocation(specifier))
    .map(({ text }) => text.split('/', 2).join('/'))
    .filter((other) => other !== name);
}

/** The first syntax error of each file that has one, by the file's path. */
function syntaxErrorsOf(program: Program): Map<string, string> {
  const errors = new Map<string, string>();
  for (const { file: source, start, messageText } of program.getSyntacticDiagnostics()) {
    const file = fileOf(source);
    if (!file || errors.has(file)) continue;
    const line = source.getLineAndCharacterOfPosition(start).line + 1;
    errors.set(file, `${file}:${line} is not valid TypeScript: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`);
  }
  return errors;
}

/** Reads a package's declarations. `installed` has its `files` and its companions'. None of its code is run. */
export function readTypeScriptSurface(
  { name, version, sha256 }: SdkRelease,
  files: PackageFiles,
  installed: PackageFiles,
  focus?: Focus,
): Surface {
  const manifest = readManifest(files);
  const entries = entryPoints(name, manifest, files);
  const facts = {
    manifest: NPM_MANIFEST,
    engines: enginesOf(manifest),
    formats: formatsOf(manifest),
    apiVersion: pinnedApiVersion(files),
  };
  const release = { ecosystem: 'npm', name, version, sha256, facts } as const;
  if (entries.size === 0) return { ...release, ...readScriptSurface(name, manifest, files), warnings: [] };
  const program = createProgram(name, installed, entries);
  const reader = new TypeReader(program.getTypeChecker(), focus);
  const modules = readModules(reader, name, modulesOf(program, name, entries), focus);
  const types = Object.fromEntries(reader.types);
  const graph: TypeGraph = { modules, types, operations: {}, events: {} };
  graph.events = eventsOf(graph);
  const { locations, typeOnly, incomplete, internal, local, timing, statics, defaults, reexported } = reader.objects;
  addOperations({ graph, locations }, installed);
  const unread = [...reexported, ...missingCompanions(program, name)];
  const warnings: string[] = [];
  for (const [file, error] of syntaxErrorsOf(program)) {
    warnings.push(`In ${name} ${version}, ${error}`);
    // The compiler reads on past an error, but anything that the file declares or exports may have been lost.
    for (const [key, type] of reader.types) {
      if (key.startsWith('"') || locations.get(type)?.startsWith(`${file}:`)) incomplete.add(type);
    }
  }
  return {
    ...release,
    graph,
    locations,
    typeOnly,
    incomplete,
    internal,
    local,
    timing,
    statics,
    defaults,
    outlined: focus?.outlined,
    unread,
    warnings,
  };
}
