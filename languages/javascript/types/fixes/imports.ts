// An export that moved to another module of the package, has another name, or is no longer the default one.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { type Edit, indentAt, insertion, replacing } from '../../../rewriting/edits.ts';
import type { CodeFix } from '../../../rewriting/fix.ts';
import { isRequire, nodesOf, specifierOf, writtenName } from '../application/syntax.ts';
import { failedLoad } from '../rules/loading.ts';
import { entryPointsOf, exportsAt, type PackageModules, subpathIn } from './entry-points.ts';
import { newExportNameOf } from './export-names.ts';
import { type FixContext, type Fixer, shareKept, spanOfNode } from './fixer.ts';
import { withoutNew } from './invocations.ts';
import { withoutElement } from './members.ts';

type Node = TypeScript.Node;
type Imported = TypeScript.ImportOrExportSpecifier | TypeScript.BindingElement;

/** `import { a } from`, `export { a } from` or `const { a } = require()`, of the package. */
interface NamedImport {
  statement: Node;
  list: Node & { elements: readonly Imported[] };
  specifier: TypeScript.StringLiteralLike;
  subpath: string;
}

const NOT_FOR_APPLICATIONS = /\b(?:internals?|private|test(?:ing)?|mocks?)\b|\/_/;
const LAST_RESORT = /\b(?:legacy|deprecated|compat|experimental)\b/;

const importedBy = (element: Imported) => element.propertyName ?? element.name;
const nameIn = (element: Imported) => importedBy(element).getText();

const usesOfImport = (element: Imported) =>
  nodesOf(element.getSourceFile()).filter(
    (use) => ts.isIdentifier(use) && use.text === element.name.getText() && use.parent !== element,
  );

function namedImportOf(list: Node, { next }: FixContext): NamedImport | undefined {
  if (!ts.isNamedImports(list) && !ts.isNamedExports(list) && !ts.isObjectBindingPattern(list)) return undefined;
  const statement = ts.findAncestor(list, ts.isStatement);
  const { initializer } = list.parent as Partial<TypeScript.VariableDeclaration>;
  const loader = ts.isObjectBindingPattern(list) ? initializer : statement;
  const specifier = loader && specifierOf(ts.isAwaitExpression(loader) ? loader.expression : loader);
  const subpath = specifier && subpathIn(specifier, next);
  return statement && specifier && subpath !== undefined ? { statement, list, specifier, subpath } : undefined;
}

/** The module that has all of the names. Where several have different things under them, there is no telling. */
function homeOf(names: string[], from: string, entryPoints: PackageModules): string | undefined {
  const homes = [...entryPoints]
    .filter(([path, exported]) => path !== from && names.every((name) => exported.has(name)))
    .filter(([path]) => !NOT_FOR_APPLICATIONS.test(path))
    .sort(([a], [b]) => a.length - b.length);
  const current = homes.filter(([path]) => !LAST_RESORT.test(path));
  const likely = current.length > 0 ? current : homes;
  const namesake = likely.find(([path]) => from !== '' && path.endsWith(from.slice(from.lastIndexOf('/'))));
  const [[first, exported] = []] = likely;
  const isOneThing = likely.every(([, other]) => names.every((name) => other.get(name) === exported?.get(name)));
  return namesake?.[0] ?? (isOneThing || first === '' ? first : undefined);
}

function moveTo(home: string, moved: Imported[], { statement, list, specifier, subpath }: NamedImport): CodeFix {
  const module = specifier.text.slice(0, specifier.text.length - subpath.length) + home;
  const file = statement.getSourceFile();
  const { text } = file;
  const inside = { start: specifier.getStart() + 1, end: specifier.end - 1 };
  const hasDefault = ts.isImportClause(list.parent) && list.parent.name !== undefined;
  const kept = list.elements.filter((element) => !moved.includes(element));
  const names = moved.map((element) => element.getText()).join(', ');
  const headOf = (node: Node) => /^\w+(?: type\b)?/.exec(node.getText())?.[0];
  const twin = file.statements
    .filter(ts.isImportDeclaration)
    .find((other) => specifierOf(other)?.text === module && headOf(other) === headOf(statement))
    ?.importClause?.namedBindings;
  const last = twin && ts.isNamedImports(twin) ? twin.elements.at(-1) : undefined;
  const isWhole = kept.length === 0 && !hasDefault;

  const leaving = (): Edit[] => {
    if (isWhole)
      return [{ start: statement.getStart(), end: text.indexOf('\n', statement.end) + 1 || statement.end, text: '' }];
    const firstKept = list.elements.findIndex((element) => kept.includes(element));
    return moved.map((element) => {
      const index = list.elements.indexOf(element);
      const neighbours = index < firstKept || firstKept < 0 ? list.elements : list.elements.slice(0, index + 1);
      return withoutElement(element, neighbours);
    });
  };
  const arriving = (): Edit => {
    if (last) return insertion(last.end, `, ${names}`);
    const gap = text[list.getStart() + 1] === '{' || /\s/.test(text[list.getStart() + 1] ?? '') ? ' ' : '';
    const rest = text.slice(list.end, inside.start) + module + text.slice(inside.end, statement.end);
    return insertion(
      statement.end,
      `\n${indentAt(text, statement.getStart())}${headOf(statement)} {${gap}${names}${gap}}${rest}`,
    );
  };
  return {
    at: list.getStart(),
    title: `Import from ${module}`,
    edits: isWhole && !last ? [replacing(inside, module)] : [...leaving(), arriving()],
    assumptions: LAST_RESORT.test(home)
      ? [`${module} will stay. It keeps the code working, and migrates nothing.`]
      : [],
  };
}

/** Each use gets the new name too. Where that could clash or change a key or an export, the old name stays as an alias. */
function renaming(element: Imported, to: string): Edit[] {
  const { name, propertyName } = element;
  if (propertyName) return [replacing(spanOfNode(propertyName), to)];
  const identifiers = nodesOf(element.getSourceFile()).filter(ts.isIdentifier);
  const isKey = (node: Node) => (node.parent as TypeScript.NamedDeclaration).name === node && node !== name;
  const uses = identifiers.filter(({ text }) => text === name.getText());
  const canRename = !ts.isExportSpecifier(element) && !uses.some(isKey) && !identifiers.some(({ text }) => text === to);
  if (canRename) return uses.map((use) => replacing(spanOfNode(use), to));
  return [insertion(name.getStart(), ts.isBindingElement(element) ? `${to}: ` : `${to} as `)];
}

/** Takes a name out of an import or a `require`, and the whole statement with its last name. */
export function withoutImport(element: Node): Edit | undefined {
  const statement = ts.findAncestor(element, ts.isStatement);
  if (!statement || (!ts.isImportSpecifier(element) && !ts.isBindingElement(element))) return undefined;
  const { elements, parent } = element.parent;
  if (elements.length > 1) return withoutElement(element, elements);
  const isAlone = ts.isImportClause(parent)
    ? !parent.name
    : ts.isVariableStatement(statement) && statement.declarationList.declarations.length === 1;
  const { text } = statement.getSourceFile();
  const lineEnd = /^[ \t]*\r?\n/.exec(text.slice(statement.end))?.[0] ?? '';
  return isAlone ? { start: statement.getStart(), end: statement.end + lineEnd.length, text: '' } : undefined;
}

/** `new Client(new Settings({ key }))` becomes `new Client({ key })`, where the class that only held options is gone. */
function withoutOptionsClass(element: Imported, { specifier }: NamedImport, context: FixContext): CodeFix[] {
  const { old, nodeBefore } = context;
  const former = exportsAt(nodeBefore(specifier), old).get(nameIn(element));
  if (!former || !(former.flags & ts.SymbolFlags.Class)) return [];
  const [construct] = old.checker.getTypeOfSymbol(former).getConstructSignatures();
  const options = construct?.parameters.length === 1 ? construct.getTypeParameterAtPosition(0) : undefined;
  if (shareKept(options, construct?.getReturnType()) < 1) return [];
  const name = element.name.getText();
  const uses = usesOfImport(element);
  const edits = uses.flatMap(({ parent }) => {
    const [given] = ts.isNewExpression(parent) ? (parent.arguments ?? []) : [];
    const isPassed = given && ts.isObjectLiteralExpression(given) && isUsedAsOptions(parent, given);
    if (!isPassed) return [undefined];
    return [
      { start: parent.getStart(), end: given.getStart(), text: '' },
      { start: given.end, end: parent.end, text: '' },
    ];
  });
  edits.push(withoutImport(element));
  const isWhole = uses.length > 0 && edits.every((edit) => edit !== undefined);
  return isWhole ? [{ at: element.getStart(), title: `Pass the options without ${name}`, edits }] : [];
}

/** It is passed to constructors, and nothing is read from it that its options do not have. */
function isUsedAsOptions(value: Node, { properties }: TypeScript.ObjectLiteralExpression): boolean {
  const { parent } = value;
  if (!ts.isVariableDeclaration(parent)) return ts.isNewExpression(parent);
  const name = parent.name.getText();
  const keys = properties.map((member) => writtenName(member.name));
  const uses = nodesOf(value.getSourceFile()).filter((use) => ts.isIdentifier(use) && use.text === name);
  const isPassed = (use: Node) => ts.isNewExpression(use.parent);
  const isRead = ({ parent }: Node) => ts.isPropertyAccessExpression(parent) && keys.includes(parent.name.text);
  return uses.some(isPassed) && uses.every((use) => use === parent.name || isPassed(use) || isRead(use));
}

/** A break is at one of the names in a list, or at the module's name after it. */
function listAbout(parent: Node): Node {
  if (ts.isImportDeclaration(parent)) return parent.importClause?.namedBindings ?? parent;
  if (ts.isVariableDeclaration(parent)) return parent.name;
  return (ts.isExportDeclaration(parent) && parent.exportClause) || parent;
}

export const movedExport: Fixer = async (node, context) => {
  const found = namedImportOf(listAbout(node.parent), context);
  if (!found) return [];
  const { list, specifier, subpath } = found;
  const loader = isRequire(specifier.parent) ? specifier.parent : found.statement;
  const isGone = failedLoad(loader, context.next).length > 0;
  const has = exportsAt(specifier, context.next);
  const missing = list.elements.filter((element) => isGone || (has.size > 0 && !has.has(nameIn(element))));
  if (missing.length === 0) return [];

  const entryPoints = await entryPointsOf(context);
  const homeFor = (elements: readonly Imported[]) => homeOf(elements.map(nameIn), subpath, entryPoints);
  const first = missing.find((element) => homeFor([element]) !== undefined);
  const home = homeFor(missing) ?? (first && homeFor([first]));
  const moved = missing.filter((element) => home !== undefined && entryPoints.get(home)?.has(nameIn(element)));
  if (home !== undefined) return [moveTo(home, moved, found)];
  return missing.flatMap((element) => {
    const to = newExportNameOf(importedBy(element), specifier, context);
    const successor = to && has.get(to);
    if (!successor) return withoutOptionsClass(element, found, context);
    const type = context.next.checker.getTypeOfSymbol(successor);
    const calls = usesOfImport(element).flatMap((use) => withoutNew(use, type));
    const edits = [...renaming(element, to), ...calls];
    return { at: element.getStart(), title: `Replace ${nameIn(element)} with ${to}`, edits };
  });
};

/** A statement for an export of the main module, after the file's first import and in its style. */
function newImport(name: string, file: TypeScript.SourceFile, { next }: FixContext): Edit[] | undefined {
  const loaderIn = (statement: Node) =>
    ts.isVariableStatement(statement) ? statement.declarationList.declarations[0]?.initializer : statement;
  const [specifier] = file.statements.flatMap((statement) => {
    const loader = loaderIn(statement);
    return (loader && (ts.isImportDeclaration(loader) || isRequire(loader)) && specifierOf(loader)) || [];
  });
  const model = ts.findAncestor(specifier, ts.isStatement);
  if (!specifier || !model) return undefined;
  const module = specifier.getText().replace(specifier.text, () => next.use.names[0] ?? '');
  const code = ts.isImportDeclaration(model)
    ? `import { ${name} } from ${module}`
    : `const { ${name} } = require(${module})`;
  const end = model.getText().endsWith(';') ? ';' : '';
  return [insertion(model.end, `\n${indentAt(file.text, model.getStart())}${code}${end}`)];
}

/** The edits that let a file use an export by its name: none if it can already, and undefined if it cannot be done. */
export async function importing(
  symbol: TypeScript.Symbol,
  file: TypeScript.SourceFile,
  context: FixContext,
): Promise<Edit[] | undefined> {
  const { name } = symbol;
  const imports = nodesOf(file)
    .flatMap((node) => namedImportOf(node, context) ?? [])
    .filter(({ statement }) => statement.parent === file && !/^(?:export|import type)\b/.test(statement.getText()))
    .filter(({ specifier }) => exportsAt(specifier, context.next).get(name) === symbol);
  if (imports.some(({ list }) => list.elements.some((element) => element.getText() === name))) return [];
  const first = imports[0]?.list.elements[0];
  const isTaken = nodesOf(file).some((node) => ts.isIdentifier(node) && node.text === name);
  if (isTaken) return undefined;
  if (!first) return (await entryPointsOf(context)).get('')?.has(name) ? newImport(name, file, context) : undefined;
  const isOnOwnLine = /\n\s*$/.test(file.text.slice(first.pos, first.getStart()));
  return [insertion(first.getStart(), `${name},${isOnOwnLine ? `\n${indentAt(file.text, first.getStart())}` : ' '}`)];
}
