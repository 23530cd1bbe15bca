// Which names of a file may hold a value or a type of the package. It goes by names alone, so it errs towards more.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { groupsOf } from '../../../../platform/groups.ts';
import { ANY_EXPORT, bindingsOfImport, isAmongExports, isExportsObject, namesBoundBy } from './bindings.ts';
import {
  calledNameOf,
  isInvocation,
  isPlainAssignment,
  lastNameOf,
  nodesOf,
  returnedBy,
  rootNameOf,
  specifierOf,
} from './syntax.ts';

type Node = TypeScript.Node;

/** The exports of the module behind a specifier that carry the package. */
export type CarriedBy = (specifier: string) => ReadonlySet<string> | undefined;

/** A place where names get a value or a type. */
interface Definition {
  names: string[];
  isField: boolean;
  from: Node;
}

/** A long function that is handed to another, such as a route's. A short one may be a factory, as in `once(() => …)`. */
function isHandler(node: Node): boolean {
  const { body } = node as Partial<TypeScript.FunctionLikeDeclaration>;
  return isInvocation(node.parent) && body !== undefined && ts.isBlock(body) && body.statements.length > 3;
}

const isOwnObject = (node: Node) => node.kind === ts.SyntaxKind.ThisKeyword || isExportsObject(node);

/** The member of `this` or of `exports` that an expression starts with. */
function fieldAtRootOf(node: Node): string | undefined {
  if (ts.isPropertyAccessExpression(node) && isOwnObject(node.expression)) return node.name.text;
  return ts.isPropertyAccessExpression(node) || isInvocation(node) ? fieldAtRootOf(node.expression) : undefined;
}

function isImport(node: Node | undefined): boolean {
  const call = node && ts.isAwaitExpression(node) ? node.expression : node;
  return Boolean(call && specifierOf(call) && bindingsOfImport(call));
}

function readDefinitions(file: TypeScript.SourceFile): Definition[] {
  const definitions: Definition[] = [];
  const add = (names: string[], from: Node | undefined, isField = false) =>
    from && names.length > 0 && definitions.push({ names, from, isField });
  const functions = groupsOf(nodesOf(file).filter(ts.isFunctionLike), calledNameOf);
  for (const node of nodesOf(file)) {
    if (isInvocation(node)) {
      for (const { parameters } of functions.get(lastNameOf(node.expression) ?? '') ?? [])
        for (const [position, { name, type }] of parameters.entries())
          if (!type || type.kind === ts.SyntaxKind.AnyKeyword) add(namesBoundBy(name), node.arguments?.[position]);
    } else if (ts.isVariableDeclaration(node) || ts.isParameter(node)) {
      const names = namesBoundBy(node.name);
      const { parent } = node.parent;
      add(names, node.type);
      if (!isImport(node.initializer)) add(names, node.initializer);
      if (ts.isParameter(node) && node.modifiers) add(names, node.type, true);
      if (ts.isForOfStatement(parent) || (ts.isParameter(node) && isInvocation(parent))) add(names, parent.expression);
    } else if (isPlainAssignment(node)) {
      if (isExportsObject(node.left)) continue;
      const root = rootNameOf(node.left);
      const field = fieldAtRootOf(node.left);
      if (root !== undefined && field === undefined) add([root], node.right);
      else add([...namesBoundBy(node.left), ...(field ? [field] : [])], node.right, true);
    } else if (ts.isClassElement(node) || ts.isObjectLiteralElement(node)) add(namesBoundBy(node.name), node, true);
    else if (ts.isDeclarationStatement(node) && !ts.isExportDeclaration(node)) add(namesBoundBy(node.name), node);
  }
  return definitions;
}

export class CarrierSearch {
  readonly names = new Set<string>();
  /** Members that are read through `this` or `exports`. */
  readonly fields = new Set<string>();
  /** For the names that stand for a whole module: which of its exports carry the package. */
  readonly modules = new Map<string, ReadonlySet<string>>();
  /** Members that hold such a value on whatever object they are read. */
  kept: ReadonlySet<string> = new Set();
  #open?: Definition[];

  constructor(
    private readonly file: TypeScript.SourceFile,
    private readonly carriedBy: CarriedBy,
  ) {}

  /** Of a function, only what its callers get counts. Markup hides what it was made from. */
  carries = (node: Node | undefined): boolean => {
    if (!node || ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node)) return false;
    if (ts.isIdentifier(node)) return this.names.has(node.text);
    if (ts.isTemplateExpression(node)) return false;
    if (this.#exportsBehind(node)?.size) return true;
    if (ts.isPropertyAccessExpression(node)) {
      const { expression: holder, name } = node;
      if (this.kept.has(name.text)) return true;
      if (isOwnObject(holder)) return this.fields.has(name.text);
      const exports = this.#exportsBehind(holder);
      return exports ? isAmongExports(name.text, exports) : this.carries(holder);
    }
    if (ts.isFunctionLike(node)) {
      if (isHandler(node)) return false;
      const results = node.type && /\bany\b/.test(node.type.getText()) === false ? [node.type] : returnedBy(node);
      return node.parameters.some(({ type }) => this.carries(type)) || results.some(this.carries);
    }
    if (ts.isPropertyAssignment(node)) return this.carries(node.initializer);
    if (ts.isClassLike(node) && node.members.some(({ name }) => !name && this.#setsField(node))) return true;
    return ts.forEachChild(node, this.carries) ?? false;
  };

  /** Adds every name that gets something from those that are known. */
  learn(): void {
    this.#open ??= readDefinitions(this.file);
    for (let before = -1; before !== this.#open.length; ) {
      before = this.#open.length;
      this.#open = this.#open.filter(({ names, from, isField }) => {
        const known = isField ? this.fields : this.names;
        if (names.every((name) => known.has(name))) return false;
        if (!this.carries(from)) return true;
        for (const name of names) known.add(name);
        return false;
      });
    }
  }

  exports(): Set<string> {
    const assigned = nodesOf(this.file).filter(isPlainAssignment);
    return new Set([
      ...this.file.statements.flatMap((statement) => this.#exportsOf(statement)),
      ...assigned.flatMap((assignment) => this.#commonJsExportsOf(assignment)),
    ]);
  }

  #exportsBehind(node: Node): ReadonlySet<string> | undefined {
    if (ts.isIdentifier(node)) return this.modules.get(node.text);
    const specifier = specifierOf(node);
    return specifier && this.carriedBy(specifier.text);
  }

  #setsField(declaration: Node): boolean {
    const text = declaration.getText();
    return [...this.fields].some((field) => text.includes(`this.${field}`));
  }

  /** An ES module gets the whole of `exports` as the default export. */
  #commonJsExportsOf({ left, right }: TypeScript.BinaryExpression): string[] {
    if (!isExportsObject(left)) {
      const field = /^(?:module|exports)$/.test(rootNameOf(left) ?? '') ? fieldAtRootOf(left) : undefined;
      return field !== undefined && this.fields.has(field) ? [field, 'default'] : [];
    }
    if (!ts.isObjectLiteralExpression(right)) return this.carries(right) ? [ANY_EXPORT] : [];
    return right.properties.flatMap((member) => {
      const [name = ANY_EXPORT] = namesBoundBy(member.name);
      return this.carries(member) || this.fields.has(name) ? [name, 'default'] : [];
    });
  }

  #exportsOf(statement: TypeScript.Statement): string[] {
    if (ts.isExportAssignment(statement))
      return this.carries(statement.expression) ? [statement.isExportEquals ? ANY_EXPORT : 'default'] : [];
    if (ts.isExportDeclaration(statement)) {
      const [specifier, clause] = [specifierOf(statement), statement.exportClause];
      const held = specifier ? (this.carriedBy(specifier.text) ?? new Set()) : this.names;
      if (!clause) return [...held];
      if (ts.isNamespaceExport(clause)) return held.size > 0 ? [clause.name.text] : [];
      return clause.elements
        .filter(({ name, propertyName = name }) => isAmongExports(propertyName.text, held))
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
