// Files are reached by names alone, and most of them get nothing that the upgrade shows in: a string that was read from
// a response, or a router that another package builds from the application's handlers. They can have no new problem.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { bindingsOfImport, isAmongExports, isExportsObject } from '../application/bindings.ts';
import { applicationFileAt } from '../application/files.ts';
import {
  isInvocation,
  isPlainAssignment,
  lastNameOf,
  memberReadBy,
  nodesOf,
  specifierOf,
  writtenName,
} from '../application/syntax.ts';
import { SCRIPT_FILE } from '../releases/release.ts';
import { isPackageInstance } from '../rules/followed.ts';
import { showsUpgrade } from './shapes.ts';
import type { BothSides } from './sides.ts';

type Node = TypeScript.Node;
type SourceFile = TypeScript.SourceFile;

/** The cheap test by names comes first. */
function holdsUpgrade(value: Node, sides: BothSides): boolean {
  return sides.next.carriersIn(value.getSourceFile())(value) && showsUpgrade(value, sides);
}

/** The members in which a file puts something of the package, as in a request's context. Those are followed by name. */
function membersFilledIn(file: SourceFile, sides: BothSides): (string | undefined)[] {
  const { checker } = sides.next.context;
  const carries = sides.next.carriersIn(file);
  const isClient = (value: Node) =>
    (lastNameOf(value) !== undefined || ts.isNewExpression(value)) &&
    carries(value) &&
    isPackageInstance({ type: checker.getTypeAtLocation(value) });
  return nodesOf(file).flatMap((node) => {
    if (ts.isPropertyAssignment(node)) return isClient(node.initializer) ? writtenName(node.name) : [];
    if (ts.isShorthandPropertyAssignment(node)) return isClient(node.name) ? node.name.text : [];
    if (!isPlainAssignment(node) || !ts.isPropertyAccessExpression(node.left)) return [];
    const isExport = isExportsObject(node.left) || isExportsObject(node.left.expression);
    return !isExport && holdsUpgrade(node.right, sides) ? node.left.name.text : [];
  });
}

/** The scripts with a function that this file calls with something of the package, or has the package call. */
function scriptsHandedTo(file: SourceFile, scripts: SourceFile[], sides: BothSides): SourceFile[] {
  const { values } = sides.next.context;
  const carries = sides.next.carriersIn(file);
  const scriptsOf = (value: Node) => {
    const { type } = values.of(value);
    const signatures = [...(type?.getCallSignatures() ?? []), ...(type?.getConstructSignatures() ?? [])];
    return scripts.filter((script) => signatures.some(({ declaration }) => declaration?.getSourceFile() === script));
  };
  return nodesOf(file)
    .filter(isInvocation)
    .flatMap(({ expression, arguments: given = [] }) => {
      const called = given.some(carries) ? scriptsOf(expression) : [];
      if (called.length > 0) return given.some((argument) => holdsUpgrade(argument, sides)) ? called : [];
      const callbacks = carries(expression) ? given.filter(lastNameOf).flatMap(scriptsOf) : [];
      return callbacks.length > 0 && holdsUpgrade(expression, sides) ? callbacks : [];
    });
}

/** The new side's files, without those that get nothing from the others in which the upgrade shows. */
export function withoutDeadEnds(sides: BothSides): SourceFile[] {
  const { old, next } = sides;
  const { files, use } = next.context;
  const live = new Set<string>();
  const handedTo = new Set<SourceFile>();
  const filledMembers = new Set<string | undefined>();
  const judged = new Set<Node>();

  function importGives(node: Node, specifier: string): boolean {
    const source = files.resolver.resolve(applicationFileAt(node), specifier) ?? '';
    const exports = live.has(source) ? next.carried.get(source)?.exports : undefined;
    if (!exports?.size || judged.has(node)) return false;
    judged.add(node);
    const bindings = bindingsOfImport(node);
    if (!bindings) return !ts.isCallExpression(node) || showsUpgrade(node, sides);
    return bindings.some(({ local, exported }) => isAmongExports(exported, exports) && showsUpgrade(local, sides));
  }

  /** By its text, since JavaScript may import a type in a comment. */
  const importsPackage = (file: SourceFile) =>
    files.resolver.specifiersIn(file.text).some((each) => use.subpathOf(applicationFileAt(file), each) !== undefined);

  function getsSomething(file: SourceFile): boolean {
    if (handedTo.has(file) || !old.checked.includes(file) || importsPackage(file)) return true;
    return nodesOf(file).some((node) => {
      const specifier = specifierOf(node);
      if (specifier) return importGives(node, specifier.text);
      const member = writtenName(memberReadBy(node));
      return member !== undefined && filledMembers.has(member);
    });
  }

  let open = next.checked;
  for (let found = open.filter(getsSomething); found.length > 0; found = open.filter(getsSomething)) {
    for (const file of found) live.add(applicationFileAt(file));
    open = open.filter((file) => !live.has(applicationFileAt(file)));
    if (open.length === 0) break;
    const scripts = open.filter(({ fileName }) => SCRIPT_FILE.test(fileName));
    for (const file of found) {
      for (const name of membersFilledIn(file, sides)) filledMembers.add(name);
      if (scripts.length > 0) for (const script of scriptsHandedTo(file, scripts, sides)) handedTo.add(script);
    }
  }
  return next.checked.filter((file) => live.has(applicationFileAt(file)));
}
