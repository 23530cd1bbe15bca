// Which names of a file may hold a value or a type of the package. It goes by names alone, so it errs towards more.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import {
  isInvocation,
  isPlainAssignment,
  lastNameOf,
  nodesOf,
  returnedBy,
  specifierOf,
  writtenName,
} from './syntax.ts';

type Node = TypeScript.Node;

/** Stands for every export, where they cannot be told apart. */
export const ANY_EXPORT = '*';

/** The exports of the module behind a specifier that carry the package. */
export type CarriedBy = (specifier: string) => ReadonlySet<string> | undefined;

export interface Carriers {
  /** Whether the file gets anything of the package. */
  isReached: boolean;
  exports: Set<string>;
  /** The specifiers of the modules whose functions it hands such a value to. */
  handsTo: Set<string>;
}

function namesBoundBy(name: Node | undefined): string[] {
  if (!name) return [];
  if (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))
    return name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesBoundBy(element.name) : []));
  return [writtenName(name) ?? lastNameOf(name) ?? []].flat();
}

function rootNameOf(node: Node): string | undefined {
  if (ts.isPropertyAccessExpression(node) || isInvocation(node)) return rootNameOf(node.expression);
  return ts.isIdentifier(node) ? node.text : undefined;
}

/** Each name that an import binds, with the export that it stands for. */
function bindingsOf(node: Node): [local: string, exported: string][] {
  if (ts.isImportDeclaration(node)) {
    const { name, namedBindings: named } = node.importClause ?? {};
    const others: [string, string][] = !named
      ? []
      : ts.isNamespaceImport(named)
        ? [[named.name.text, ANY_EXPORT]]
        : named.elements.map((element) => [element.name.text, (element.propertyName ?? element.name).text]);
    return name ? [[name.text, 'default'], ...others] : others;
  }
  const holder = ts.findAncestor(node, (each) => ts.isVariableDeclaration(each) || ts.isStatement(each));
  return namesBoundBy(holder && ts.getNameOfDeclaration(holder as TypeScript.Declaration)).map((name) => [
    name,
    ANY_EXPORT,
  ]);
}

/** A long function that is handed to another, such as a route's. A short one may be a factory, as in `once(() => …)`. */
function isHandler(node: Node): boolean {
  const { body } = node as Partial<TypeScript.FunctionLikeDeclaration>;
  return isInvocation(node.parent) && body !== undefined && ts.isBlock(body) && body.statements.length > 3;
}

class CarrierSearch {
  readonly names = new Set<string>();
  /** Members that are read through `this`. */
  readonly fields = new Set<string>();

  constructor(private readonly carriedBy: CarriedBy) {}

  /** Of a function, only what its callers get counts. Markup hides what it was made from. */
  carries = (node: Node | undefined): boolean => {
    if (!node || ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node)) return false;
    if (ts.isIdentifier(node)) return this.names.has(node.text);
    if (ts.isTemplateExpression(node)) return false;
    if (this.carriedBy(specifierOf(node)?.text ?? '')?.size) return true;
    if (ts.isPropertyAccessExpression(node)) {
      const isOwn = node.expression.kind === ts.SyntaxKind.ThisKeyword;
      return isOwn ? this.fields.has(node.name.text) : this.carries(node.expression);
    }
    if (ts.isFunctionLike(node)) {
      if (isHandler(node)) return false;
      const results = node.type && /\bany\b/.test(node.type.getText()) === false ? [node.type] : returnedBy(node);
      return [...node.parameters.map(({ type }) => type), ...results].some(this.carries);
    }
    if (ts.isPropertyAssignment(node)) return this.carries(node.initializer);
    if (ts.isClassLike(node) && node.members.some(({ name }) => !name && this.#setsField(node))) return true;
    return ts.forEachChild(node, this.carries) ?? false;
  };

  #setsField(declaration: Node): boolean {
    const text = declaration.getText();
    return [...this.fields].some((field) => text.includes(`this.${field}`));
  }

  /** Adds what one node binds. */
  learn(node: Node): void {
    const add = (to: Set<string>, name: Node | undefined, from: Node | undefined) => {
      const fresh = namesBoundBy(name).filter((each) => !to.has(each));
      if (fresh.length > 0 && this.carries(from)) for (const each of fresh) to.add(each);
    };
    if (ts.isVariableDeclaration(node) || ts.isParameter(node)) {
      add(this.names, node.name, node.type);
      add(this.names, node.name, node.initializer);
      if (ts.isParameter(node) && node.modifiers) add(this.fields, node.name, node.type);
      const { parent } = node.parent;
      if (ts.isForOfStatement(parent)) add(this.names, node.name, parent.expression);
      else if (ts.isParameter(node) && isInvocation(parent)) add(this.names, node.name, parent.expression);
    } else if (isPlainAssignment(node)) {
      const root = rootNameOf(node.left);
      if (root === undefined) add(this.fields, node.left, node.right);
      else if (!this.names.has(root) && this.carries(node.right)) this.names.add(root);
    } else if (ts.isClassElement(node) || ts.isObjectLiteralElement(node)) add(this.fields, node.name, node);
    else if (ts.isDeclarationStatement(node) && !ts.isExportDeclaration(node)) add(this.names, node.name, node);
  }

  exportsOf(statement: TypeScript.Statement): string[] {
    if (ts.isExportAssignment(statement)) return this.carries(statement.expression) ? ['default'] : [];
    if (ts.isExportDeclaration(statement)) {
      const [specifier, clause] = [specifierOf(statement), statement.exportClause];
      const held = specifier ? (this.carriedBy(specifier.text) ?? new Set()) : this.names;
      if (!clause) return [...held];
      if (ts.isNamespaceExport(clause)) return held.size > 0 ? [clause.name.text] : [];
      return clause.elements
        .filter(({ name, propertyName = name }) => held.has(ANY_EXPORT) || held.has(propertyName.text))
        .map(({ name }) => name.text);
    }
    const flags = ts.getCombinedModifierFlags(statement as Node as TypeScript.Declaration);
    if (!(flags & ts.ModifierFlags.Export)) return [];
    if (flags & ts.ModifierFlags.Default) return this.carries(statement) ? ['default'] : [];
    const declared = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
    return declared
      .flatMap((each) => namesBoundBy(ts.getNameOfDeclaration(each as TypeScript.Declaration)))
      .filter((name) => this.names.has(name));
  }
}

export function carriersIn(file: TypeScript.SourceFile, carriedBy: CarriedBy): Carriers {
  const nodes = nodesOf(file);
  const search = new CarrierSearch(carriedBy);
  const importedFrom = new Map<string, string>();
  let isReached = false;
  for (const node of nodes) {
    const specifier = specifierOf(node)?.text;
    if (specifier === undefined) continue;
    const carried = carriedBy(specifier) ?? new Set();
    isReached ||= carried.has(ANY_EXPORT) || (carried.size > 0 && !ts.isImportDeclaration(node));
    for (const [local, exported] of bindingsOf(node)) {
      importedFrom.set(local, specifier);
      if (carried.has(ANY_EXPORT) || carried.has(exported) || (exported === ANY_EXPORT && carried.size > 0))
        search.names.add(local);
    }
  }
  if (!isReached && search.names.size === 0) return { isReached, exports: new Set(), handsTo: new Set() };

  for (let known = -1; known < search.names.size + search.fields.size; ) {
    known = search.names.size + search.fields.size;
    for (const node of nodes) if (node !== file) search.learn(node);
  }
  const exports = new Set(file.statements.flatMap((statement) => search.exportsOf(statement)));
  if (search.names.has('module') || search.names.has('exports')) exports.add(ANY_EXPORT);
  const handsTo = nodes.filter(isInvocation).flatMap((call) => {
    const specifier = importedFrom.get(rootNameOf(call.expression) ?? '');
    return specifier && call.arguments?.some(search.carries) ? specifier : [];
  });
  return { isReached: true, exports, handsTo: new Set(handsTo) };
}
