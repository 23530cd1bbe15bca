// The names that declarations and imports bind, in ES modules and in CommonJS.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { lastNameOf, writtenName } from './syntax.ts';

type Node = TypeScript.Node;

/** Stands for every export, where they cannot be told apart. */
export const ANY_EXPORT = '*';

export interface ImportBinding {
  /** The name in the importing file. */
  local: TypeScript.Identifier;
  exported: string;
}

export function namesBoundBy(name: Node | undefined): string[] {
  if (!name) return [];
  if (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))
    return name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesBoundBy(element.name) : []));
  return [writtenName(name) ?? lastNameOf(name) ?? []].flat();
}

function bindingsOfClause({ name, namedBindings: named }: TypeScript.ImportClause): ImportBinding[] {
  const bindings = name ? [{ local: name, exported: 'default' }] : [];
  if (!named) return bindings;
  if (ts.isNamespaceImport(named)) return [...bindings, { local: named.name, exported: ANY_EXPORT }];
  const listed = named.elements.map(({ name, propertyName = name }) => ({ local: name, exported: propertyName.text }));
  return [...bindings, ...listed];
}

function bindingsOfPattern({ elements }: TypeScript.ObjectBindingPattern): ImportBinding[] | undefined {
  const bindings = elements.flatMap(({ name, propertyName = name, dotDotDotToken }) => {
    const exported = dotDotDotToken ? ANY_EXPORT : writtenName(propertyName);
    return ts.isIdentifier(name) && exported !== undefined ? { local: name, exported } : [];
  });
  return bindings.length === elements.length ? bindings : undefined;
}

/** Undefined for an import that is used in place, as in `require("./routes")(app)`, or that is only passed on. */
export function bindingsOfImport(node: Node): ImportBinding[] | undefined {
  if (ts.isImportDeclaration(node)) return node.importClause ? bindingsOfClause(node.importClause) : [];
  const holder = ts.isAwaitExpression(node.parent) ? node.parent.parent : node.parent;
  if (!ts.isVariableDeclaration(holder) && !ts.isImportEqualsDeclaration(holder)) return undefined;
  if (ts.isImportTypeNode(node)) return undefined;
  if (ts.isIdentifier(holder.name)) return [{ local: holder.name, exported: ANY_EXPORT }];
  return ts.isObjectBindingPattern(holder.name) ? bindingsOfPattern(holder.name) : undefined;
}

export function isAmongExports(exported: string, exports: ReadonlySet<string> | undefined): boolean {
  return Boolean(exports?.size && (exported === ANY_EXPORT || exports.has(ANY_EXPORT) || exports.has(exported)));
}

/** `exports` or `module.exports`. */
export function isExportsObject(node: Node): boolean {
  if (ts.isIdentifier(node)) return node.text === 'exports';
  return (
    ts.isPropertyAccessExpression(node) && node.name.text === 'exports' && lastNameOf(node.expression) === 'module'
  );
}
