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
  /** The calls that hand such a value to a function of another module. */
  handsTo: (HandedValue & { specifier: string })[];
  /** The names of the members in which it keeps one as it is, as in `app.locals.client = client`. */
  keptAs: string[];
}

export interface HandedValue {
  /** The name by which the function or class is called. */
  callee?: string;
  /** An import may give a module's main export any name. */
  isWholeImport: boolean;
  position: number;
}

/** What other files give to a file, besides its imports. */
export interface Received {
  handed: HandedValue[];
  /** The members in which any file keeps such a value. */
  kept: ReadonlySet<string>;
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

  /** Members that hold such a value on whatever object they are read. */
  kept: ReadonlySet<string> = new Set();

  constructor(private readonly carriedBy: CarriedBy) {}

  /** Of a function, only what its callers get counts. Markup hides what it was made from. */
  carries = (node: Node | undefined): boolean => {
    if (!node || ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node)) return false;
    if (ts.isIdentifier(node)) return this.names.has(node.text);
    if (ts.isTemplateExpression(node)) return false;
    if (this.carriedBy(specifierOf(node)?.text ?? '')?.size) return true;
    if (ts.isPropertyAccessExpression(node)) {
      if (this.kept.has(node.name.text)) return true;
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

  learnAll(nodes: Node[]): void {
    for (let known = -1; known < this.names.size + this.fields.size; ) {
      known = this.names.size + this.fields.size;
      for (const node of nodes) if (node.parent) this.#learn(node);
    }
  }

  /** Adds what one node binds. */
  #learn(node: Node): void {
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

/** The names of what `export default` or `module.exports =` gives. The latter also names a function `exports`. */
function mainExportsOf({ text }: TypeScript.SourceFile): (string | undefined)[] {
  const named = /(?:module\.exports\s*=|export\s+default)(?:\s*\b(?:async|function|class)\b)*\s*([\w$]+)/.exec(text);
  return ['exports', named?.[1]];
}

/** The parameters that calls from other files fill with such a value. */
function namesHanded(file: TypeScript.SourceFile, handed: HandedValue[]): string[] {
  if (handed.length === 0) return [];
  const main = mainExportsOf(file);
  return nodesOf(file)
    .filter(ts.isFunctionLike)
    .flatMap((node) => {
      const declaration = ts.isConstructorDeclaration(node) ? node.parent : node;
      const name = writtenName(ts.getNameOfDeclaration(declaration));
      const { parent } = declaration;
      const isMain = name ? main.includes(name) : ts.isExportAssignment(parent) || ts.isSourceFile(parent);
      return handed
        .filter(({ callee, isWholeImport }) => name === callee || (isWholeImport && isMain))
        .flatMap(({ position }) => namesBoundBy(node.parameters[position]?.name));
    });
}

/** A client, and not what it answers: a name, a `new`, or a call that is not awaited and not of a member's member. */
function isWhole(value: Node): boolean {
  if (ts.isIdentifier(value) || ts.isNewExpression(value)) return true;
  if (!ts.isCallExpression(value)) return false;
  const { expression: callee } = value;
  return !ts.isPropertyAccessExpression(callee) || ts.isIdentifier(callee.expression);
}

export function carriersIn(file: TypeScript.SourceFile, carriedBy: CarriedBy, { handed, kept }: Received): Carriers {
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
  isReached ||=
    handed.length > 0 || nodes.some((node) => ts.isPropertyAccessExpression(node) && kept.has(node.name.text));
  if (!isReached && search.names.size === 0) return { isReached, exports: new Set(), handsTo: [], keptAs: [] };

  search.learnAll(nodes);
  const exports = new Set(file.statements.flatMap((statement) => search.exportsOf(statement)));
  if (search.names.has('module') || search.names.has('exports')) exports.add(ANY_EXPORT);
  // What it is given does not count for its exports: whoever gave it is checked already.
  if (handed.length + kept.size > 0) {
    for (const name of namesHanded(file, handed)) search.names.add(name);
    search.kept = kept;
    search.learnAll(nodes);
  }
  // An instance of an imported class has that module's methods.
  for (const made of nodes.filter(ts.isNewExpression)) {
    const { parent } = made;
    const holder = isPlainAssignment(parent) ? parent.left : ts.isVariableDeclaration(parent) ? parent.name : undefined;
    const specifier = importedFrom.get(rootNameOf(made) ?? '');
    if (specifier && holder && ts.isIdentifier(holder)) importedFrom.set(holder.text, specifier);
  }
  const handsTo = nodes.filter(isInvocation).flatMap(({ expression, arguments: given = [] }) => {
    const specifier = specifierOf(expression)?.text ?? importedFrom.get(rootNameOf(expression) ?? '');
    if (!specifier) return [];
    const call = {
      specifier,
      callee: lastNameOf(expression),
      isWholeImport: !ts.isPropertyAccessExpression(expression),
    };
    return given.flatMap((argument, position) => (search.carries(argument) ? { ...call, position } : []));
  });
  const keptAs = nodes.filter(isPlainAssignment).flatMap(({ left, right }) => {
    const isKept = ts.isPropertyAccessExpression(left) && !/^(?:module|exports)$/.test(rootNameOf(left) ?? '');
    return isKept && isWhole(right) && search.carries(right) ? left.name.text : [];
  });
  return { isReached: true, exports, handsTo, keptAs };
}
