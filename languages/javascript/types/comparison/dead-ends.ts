// Files are reached by names alone, and often only through a value of which the compiler knows nothing, such as a
// router that another package builds from the application's handlers. No problem can be found behind such a value.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { ANY_EXPORT } from '../application/carriers.ts';
import { applicationFileAt } from '../application/files.ts';
import {
  isPlainAssignment,
  lastNameOf,
  memberReadBy,
  nodesOf,
  specifierOf,
  writtenName,
} from '../application/syntax.ts';
import { SCRIPT_FILE } from '../releases/release.ts';
import { isForeignValue, isPackageInstance } from '../rules/followed.ts';
import type { Inspection } from '../rules/inspection.ts';
import { isUnknownType } from '../rules/type-facts.ts';
import type { BothSides } from './sides.ts';

function isKnownIn({ context: { checker, values } }: Inspection, name: TypeScript.Identifier): boolean {
  const alias = checker.getSymbolAtLocation(name);
  const symbol = alias && checker.getAliasedSymbol(alias);
  if (symbol && !isUnknownType(checker.getDeclaredTypeOfSymbol(symbol))) return true;
  const value = values.of(name);
  return Boolean(value.type ?? value.isOpaque ?? (value.lostAt && !isForeignValue(value)));
}

/** The names that an import binds to these exports. Undefined unless it is a list of names. */
function namesFor(node: TypeScript.Node, exports: ReadonlySet<string>): TypeScript.Identifier[] | undefined {
  const { name, namedBindings: named } = (ts.isImportDeclaration(node) && node.importClause) || {};
  if (name || !named || !ts.isNamedImports(named) || exports.has(ANY_EXPORT)) return undefined;
  return named.elements.filter((each) => exports.has((each.propertyName ?? each.name).text)).map((each) => each.name);
}

/** The members in which a file puts a client, as in a request's context. Those are followed by their name. */
function clientMembersIn(file: TypeScript.SourceFile, { context: { checker } }: Inspection): string[] {
  const isClient = (value: TypeScript.Node) =>
    (lastNameOf(value) !== undefined || ts.isNewExpression(value)) &&
    isPackageInstance({ type: checker.getTypeAtLocation(value) });
  return nodesOf(file).flatMap((node) => {
    let [member, value]: (TypeScript.Node | undefined)[] = [];
    if (isPlainAssignment(node)) [member, value] = [node.left, node.right];
    else if (ts.isPropertyAssignment(node)) [member, value] = [node.name, node.initializer];
    else if (ts.isShorthandPropertyAssignment(node)) [member, value] = [node.name, node.name];
    return (member && value && isClient(value) && lastNameOf(member)) || [];
  });
}

/** The new side's files, without the TypeScript ones that get nothing known from the others. */
export function withoutDeadEnds({ old, next }: BothSides): TypeScript.SourceFile[] {
  const { files, use } = next.context;
  const live = new Set<string>();
  const clientMembers = new Set<unknown>();

  function getsSomething(file: TypeScript.SourceFile): boolean {
    const from = applicationFileAt(file);
    if (SCRIPT_FILE.test(file.fileName) || !old.checked.includes(file)) return true;
    return nodesOf(file).some((node) => {
      const specifier = specifierOf(node)?.text;
      if (specifier === undefined) return clientMembers.has(writtenName(memberReadBy(node)));
      if (use.subpathOf(from, specifier) !== undefined) return true;
      const source = files.resolver.resolve(from, specifier) ?? '';
      const exports = live.has(source) ? next.carried.get(source) : undefined;
      if (!exports?.size) return false;
      return namesFor(node, exports)?.some((name) => isKnownIn(next, name) || isKnownIn(old, name)) ?? true;
    });
  }

  let open = next.checked;
  for (let found = open.filter(getsSomething); found.length > 0; found = open.filter(getsSomething)) {
    for (const file of found) live.add(applicationFileAt(file));
    open = open.filter((file) => !live.has(applicationFileAt(file)));
    if (open.length === 0) break;
    for (const name of found.flatMap((file) => clientMembersIn(file, next))) clientMembers.add(name);
  }
  return next.checked.filter((file) => live.has(applicationFileAt(file)));
}
