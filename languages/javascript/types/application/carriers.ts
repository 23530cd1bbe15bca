// What a file gets of the package, and what it gives to other files: by export, by call, or by keeping it in a member.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { ANY_EXPORT, bindingsOfImport, isAmongExports, namesBoundBy } from './bindings.ts';
import { type CarriedBy, CarrierSearch } from './carrier-search.ts';
import {
  calledNameOf,
  isInvocation,
  isPlainAssignment,
  lastNameOf,
  nodesOf,
  rootNameOf,
  specifierOf,
} from './syntax.ts';

type Node = TypeScript.Node;

export interface Carriers {
  /** Whether the file gets anything of the package. */
  isReached: boolean;
  exports: Set<string>;
  /** Whether an expression of the file may hold something of the package. */
  carries(node: Node): boolean;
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
      const name = calledNameOf(node);
      const { parent } = ts.isConstructorDeclaration(node) ? node.parent : node;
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

/** The names that an import gives, also where they are made from it, as in `const api = require("./api")(key)`. */
function namesFrom(node: Node): string[] {
  const bound = bindingsOfImport(node)?.map(({ local }) => local.text);
  const holder = ts.findAncestor(node, (each) => ts.isVariableDeclaration(each) || ts.isStatement(each));
  return bound ?? namesBoundBy(holder && ts.getNameOfDeclaration(holder as TypeScript.Declaration));
}

function handoversIn(nodes: Node[], search: CarrierSearch): Carriers['handsTo'] {
  const importedFrom = new Map<string, string>();
  for (const node of nodes) {
    const specifier = specifierOf(node)?.text;
    if (specifier !== undefined) for (const name of namesFrom(node)) importedFrom.set(name, specifier);
  }
  // An instance of an imported class has that module's methods.
  for (const made of nodes.filter(ts.isNewExpression)) {
    const { parent } = made;
    const holder = isPlainAssignment(parent) ? parent.left : ts.isVariableDeclaration(parent) ? parent.name : undefined;
    const specifier = importedFrom.get(rootNameOf(made) ?? '');
    if (specifier && holder && ts.isIdentifier(holder)) importedFrom.set(holder.text, specifier);
  }
  return nodes.filter(isInvocation).flatMap(({ expression, arguments: given = [] }) => {
    const specifier = specifierOf(expression)?.text ?? importedFrom.get(rootNameOf(expression) ?? '');
    if (!specifier) return [];
    const call = {
      specifier,
      callee: lastNameOf(expression),
      isWholeImport: !ts.isPropertyAccessExpression(expression),
    };
    return given.flatMap((argument, position) => (search.carries(argument) ? { ...call, position } : []));
  });
}

/** Notes the names that an import binds to something of the package, and says whether the file gets any of it. */
function takeImport(node: Node, carried: ReadonlySet<string> | undefined, search: CarrierSearch): boolean {
  if (!carried?.size) return false;
  const bindings = bindingsOfImport(node);
  const taken = bindings?.filter(({ exported }) => isAmongExports(exported, carried)) ?? [];
  for (const { local, exported } of taken) {
    search.names.add(local.text);
    if (exported === ANY_EXPORT) search.modules.set(local.text, carried);
  }
  return !bindings || taken.length > 0 || carried.has(ANY_EXPORT);
}

export function carriersIn(file: TypeScript.SourceFile, carriedBy: CarriedBy, { handed, kept }: Received): Carriers {
  const nodes = nodesOf(file);
  const search = new CarrierSearch(file, carriedBy);
  const { carries } = search;
  let isReached = handed.length > 0;
  for (const node of nodes) {
    const specifier = specifierOf(node);
    if (specifier && takeImport(node, carriedBy(specifier.text), search)) isReached = true;
    else if (ts.isPropertyAccessExpression(node) && kept.has(node.name.text)) isReached = true;
  }
  if (!isReached) return { isReached, exports: new Set(), carries, handsTo: [], keptAs: [] };

  search.learn();
  const exports = search.exports();
  // What it is given does not count for its exports: whoever gave it is checked already.
  if (handed.length + kept.size > 0) {
    for (const name of namesHanded(file, handed)) search.names.add(name);
    search.kept = kept;
    search.learn();
  }
  const keptAs = nodes.filter(isPlainAssignment).flatMap(({ left, right }) => {
    const isKept = ts.isPropertyAccessExpression(left) && !/^(?:module|exports)$/.test(rootNameOf(left) ?? '');
    return isKept && isWhole(right) && carries(right) ? left.name.text : [];
  });
  return { isReached, exports, carries, handsTo: handoversIn(nodes, search), keptAs };
}
