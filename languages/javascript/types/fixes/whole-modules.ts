// An import of a module's default export, or of all of it, where what the code wants now has a name or another module.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../../text/names.ts';
import { type Edit, insertion, replacing } from '../../../rewriting/edits.ts';
import { type CodeFix, onlyOf } from '../../../rewriting/fix.ts';
import { isCallee, isRequire, nodesOf, specifierOf } from '../application/syntax.ts';
import { failedLoad, missingDefault } from '../rules/loading.ts';
import { entryPointsOf, exportsAt, subpathIn } from './entry-points.ts';
import { type FixContext, type Fixer, signaturesAt, spanOfNode, usesOfVariable } from './fixer.ts';

type Node = TypeScript.Node;

/** `import name from`, or `const name = require()`. */
interface WholeImport {
  name: TypeScript.Identifier;
  /** The statement, or the call of `require`. */
  loader: Node;
  specifier: TypeScript.StringLiteralLike;
  subpath: string;
}

function wholeImportAt(node: Node, { next }: FixContext): WholeImport | undefined {
  if (!ts.isImportClause(node) && !ts.isVariableDeclaration(node)) return undefined;
  const { name } = node;
  const loader = ts.isImportClause(node) ? node.parent : node.initializer;
  const specifier = loader && (ts.isImportClause(node) || isRequire(loader)) ? specifierOf(loader) : undefined;
  const subpath = specifier && subpathIn(specifier, next);
  const isWhole = name && ts.isIdentifier(name) && loader && specifier && subpath !== undefined;
  return isWhole ? { name, loader, specifier, subpath } : undefined;
}

/** The code's own name stays as an alias, unless it is the export's in another case. */
function byName({ name }: WholeImport, to: string, { next }: FixContext): Edit[] | undefined {
  const uses = usesOfVariable(name, next);
  const isTaken = nodesOf(name.getSourceFile()).some((node) => ts.isIdentifier(node) && node.text === to);
  const isRenamed = folded(to) === folded(name.text) && !isTaken && uses.every(isCallee);
  const renames = isRenamed ? uses.map((use) => replacing(spanOfNode(use), to)) : [];
  const { namedBindings } = name.parent as Partial<TypeScript.ImportClause>;
  const alias = `${to}${ts.isImportClause(name.parent) ? ' as' : ':'} ${name.text}`;
  const named = isRenamed || to === name.text ? to : alias;
  if (!namedBindings) return [replacing(spanOfNode(name), `{ ${named} }`), ...renames];
  const [first] = ts.isNamedImports(namedBindings) ? namedBindings.elements : [];
  return first && [{ start: name.getStart(), end: first.getStart(), text: `{ ${named}, ` }, ...renames];
}

/** The export that has the name of the old default export, of the module's file, of the code's variable or of the package. */
function namesakeIn(
  exported: string[],
  { name, specifier, subpath }: Omit<WholeImport, 'name'> & Partial<WholeImport>,
  context: FixContext,
) {
  const declared = exportsAt(context.nodeBefore(specifier), context.old).get('default')?.declarations?.[0];
  const known = [
    declared && ts.getNameOfDeclaration(declared)?.getText(),
    /(\w+)(?:\.\w+)?$/.exec(subpath)?.[1],
    name?.text,
    /\w+$/.exec(specifier.text)?.[0],
  ];
  const spelledAs = (other = '') => onlyOf(exported.filter((each) => folded(each) === folded(other)));
  return known.find((other) => other && exported.includes(other)) ?? known.map(spelledAs).find(Boolean);
}

/** `import v4 from 'acme/v4'` becomes `import { v4 } from 'acme'`, where that module is gone. */
async function fromMainModule(found: WholeImport, context: FixContext): Promise<CodeFix[]> {
  const { name, specifier, subpath } = found;
  const exported = [...((await entryPointsOf(context)).get('')?.keys() ?? [])];
  const to = namesakeIn(exported, found, context);
  const edits = to && byName(found, to, context);
  if (!edits) return [];
  const toMain = { start: specifier.end - 1 - subpath.length, end: specifier.end - 1, text: '' };
  return [{ at: name.getStart(), title: `Import ${to} from the main module`, edits: [...edits, toMain] }];
}

/** `import * as Acme` and `new Acme()`, where the module is no longer the class or the function itself. */
export const calledNamespace: Fixer = (node, context) => {
  const statement = ts.isNamespaceImport(node) ? node.parent.parent : undefined;
  const specifier = statement && specifierOf(statement);
  const subpath = specifier && subpathIn(specifier, context.next);
  if (!ts.isNamespaceImport(node) || !specifier || subpath === undefined || node.parent.name) return [];
  const found = { name: node.name, loader: node.parent.parent, specifier, subpath };
  const uses = usesOfVariable(node.name, context.next);
  const exported = [...exportsAt(specifier, context.next).keys()];
  const to = namesakeIn(exported, found, context) ?? exported.find((name) => name === 'default');
  if (!to || uses.length === 0 || !uses.every(isCallee)) return [];
  const { text } = node.name;
  const written = to === 'default' ? text : `{ ${to === text ? to : `${to} as ${text}`} }`;
  return [{ at: node.getStart(), title: `Import ${to} by name`, edits: [replacing(spanOfNode(node), written)] }];
};

/** `require('acme')(key)` becomes `require('acme').Acme(key)`. */
export const calledRequire: Fixer = (loader, context) => {
  const specifier = isRequire(loader) && isCallee(loader) ? specifierOf(loader) : undefined;
  const subpath = specifier && subpathIn(specifier, context.next);
  if (!specifier || subpath === undefined) return [];
  const exported = [...exportsAt(specifier, context.next).keys()];
  const isCallable = signaturesAt(loader.parent, context.next).length > 0;
  if (isCallable && failedLoad(loader, context.next).length === 0) return [];
  const { parent: holder } = loader.parent;
  const name = ts.isVariableDeclaration(holder) && ts.isIdentifier(holder.name) ? holder.name : undefined;
  const to =
    exported.find((key) => key === 'default') ?? namesakeIn(exported, { name, loader, specifier, subpath }, context);
  if (!to) return [];
  return [{ at: loader.end, title: `Take the export ${to}`, edits: [insertion(loader.end, `.${to}`)] }];
};

/** `acme/lite.js` and `acme/dist/lite` become `acme/lite`, where the package's `exports` allows only that spelling. */
export const respelledModule: Fixer = async (loader, context) => {
  const specifier = specifierOf(loader);
  const subpath = specifier && subpathIn(specifier, context.next);
  if (!specifier || !subpath || failedLoad(loader, context.next).length === 0) return [];
  const plain = subpath.replace(
    /^\/(?:dist|lib|build)(?:\/(?:esm?|cjs))?(?=\/|$)|(?:\/index)?\.[cm]?js$|\/index$/g,
    '',
  );
  if (plain === subpath || !(await entryPointsOf(context)).get(plain)?.size) return [];
  const end = specifier.end - 1;
  const edits = [{ start: end - subpath.length, end, text: plain }];
  return [
    { at: specifier.getStart(), title: `Import from ${specifier.text.slice(0, -subpath.length)}${plain}`, edits },
  ];
};

/** The module's only function or class, where the code does nothing with its import but call it. */
function soleCallableIn(found: WholeImport, { next }: FixContext): string | undefined {
  const callable = [...exportsAt(found.specifier, next)].filter(([, symbol]) => {
    const type = symbol.flags & ts.SymbolFlags.Value ? next.checker.getTypeOfSymbol(symbol) : undefined;
    return (
      type &&
      type.getCallSignatures().length + type.getConstructSignatures().length > 0 &&
      !symbol.name.endsWith('Error')
    );
  });
  return usesOfVariable(found.name, next).every(isCallee) ? onlyOf(callable.map(([name]) => name)) : undefined;
}

export const lostDefault: Fixer = (node, context) => {
  const found = wholeImportAt(node, context);
  if (!found) return [];
  const { next } = context;
  const { name, loader, specifier, subpath } = found;
  const exported = [...exportsAt(specifier, next).keys()];
  const isRefused = failedLoad(loader, next).length > 0;
  if (isRefused && exported.length === 0) return subpath === '' ? [] : fromMainModule(found, context);

  const at = name.getStart();
  const uses = usesOfVariable(name, next);
  if (isRequire(loader) && !(isRefused && uses.some(isCallee))) return [];
  if (isRequire(loader) && exported.includes('default'))
    return [{ at, title: 'Take the default export', edits: [insertion(loader.end, '.default')] }];
  const isLost = isRequire(loader) || missingDefault(node, next).length > 0 || !next.values.of(name).type;
  if (!isLost || exported.includes('default')) return [];
  const to = namesakeIn(exported, found, context) ?? soleCallableIn(found, context);
  const edits = to && byName(found, to, context);
  if (edits) return [{ at, title: `Import ${to} by name`, edits }];
  // The default export of a CommonJS module that declares none is the module itself, however the code uses it.
  const had = exportsAt(context.nodeBefore(specifier), context.old);
  const wasModule = had.size > 0 && !had.has('default');
  const isNamespace = uses.every((use) =>
    ts.isPropertyAccessExpression(use.parent) ? exported.includes(use.parent.name.text) : wasModule && !isCallee(use),
  );
  const isAlone = ts.isImportClause(node) && !node.namedBindings && uses.length > 0;
  return isNamespace && isAlone
    ? [{ at, title: `Import ${name.text} as a namespace`, edits: [insertion(at, '* as ')] }]
    : [];
};
