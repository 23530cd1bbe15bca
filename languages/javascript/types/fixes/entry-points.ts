// The modules that a release offers, and what each exports.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { applicationFileAt } from '../application/files.ts';
import { moduleNamedBy } from '../application/requires.ts';
import { specifierOf } from '../application/syntax.ts';
import type { NpmRelease } from '../releases/release.ts';
import type { RuleContext } from '../rules/problem.ts';
import type { FixContext } from './fixer.ts';

/** For each module, by its path in the package: the declaration of each export. */
export type PackageModules = Map<string, Map<string, TypeScript.Node | undefined>>;

const MOST_ENTRY_POINTS = 60;
const SUBPATH = /^(?:\/\w[\w-]*)+$/;

export function subpathIn(specifier: TypeScript.StringLiteralLike, { use }: RuleContext): string | undefined {
  return use.subpathOf(applicationFileAt(specifier), specifier.text);
}

/** By name, with aliases followed. */
export function exportsAt(specifier: TypeScript.Node, { checker }: RuleContext): Map<string, TypeScript.Symbol> {
  return exportsOfModule(ts.isStringLiteralLike(specifier) ? moduleNamedBy(checker, specifier) : undefined, checker);
}

export function exportsOfModule(module: TypeScript.Symbol | undefined, checker: TypeScript.TypeChecker) {
  const exported = module ? checker.getExportsOfModule(module) : [];
  const resolved = (symbol: TypeScript.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return new Map(exported.map((symbol) => [symbol.name, resolved(symbol)]));
}

/** Those of its `exports`, or else the declarations at its top. */
function subpathsOf(release: NpmRelease): string[] {
  const listed = [...(release.read('package.json') ?? '').matchAll(/"\.(\/[^"]+)"\s*:/g)].map(([, path = '']) => path);
  const atTop = [...release.files.keys()].flatMap(
    (file) => /^([\w-]+)(?:\/index\.d\.ts|\/package\.json|\.d\.ts)$/.exec(file)?.[1] ?? [],
  );
  const paths = listed.length > 0 ? listed : atTop.map((name) => `/${name}`);
  const offered = paths.filter((path) => SUBPATH.test(path) && !/^\/(?:index|dist|lib|build|src)\b/.test(path));
  return ['', ...new Set(offered)].sort((a, b) => a.length - b.length).slice(0, MOST_ENTRY_POINTS);
}

async function readEntryPoints({ next: { side, use }, inspectAlone }: FixContext): Promise<PackageModules> {
  const { release } = side;
  const [name = ''] = use.names;
  const subpaths = subpathsOf(release);
  const imports = subpaths.map((path, index) => `import * as m${index} from ${JSON.stringify(name + path)};`);
  const { checked, context } = await inspectAlone('headwater-entry-points.ts', imports.join('\n'));
  return new Map(
    subpaths.map((path, index) => {
      const statement = checked[0]?.statements[index];
      const specifier = statement && specifierOf(statement);
      const exported = specifier ? [...exportsAt(specifier, context)] : [];
      return [path, new Map(exported.map(([name, symbol]) => [name, symbol.declarations?.[0]]))];
    }),
  );
}

const known = new WeakMap<NpmRelease, Promise<PackageModules>>();

/** Of the new release. */
export function entryPointsOf(context: FixContext): Promise<PackageModules> {
  const { release } = context.next.side;
  const entryPoints = known.get(release) ?? readEntryPoints(context);
  known.set(release, entryPoints);
  return entryPoints;
}
