// The name that a module now has for an export that it has lost.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { singularWordsOf } from '../../../../text/names.ts';
import { replacing } from '../../../rewriting/edits.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { respellingOf, tellingWordsOf } from '../../../rewriting/renames.ts';
import { specifierOf } from '../application/syntax.ts';
import type { RuleContext } from '../rules/problem.ts';
import { documentedSuccessorOf } from './documented.ts';
import { exportsAt, exportsOfModule, subpathIn } from './entry-points.ts';
import { factoryOf } from './factories.ts';
import { adviceOn, type FixContext, type Fixer, isModuleType, publicMembersOf, spanOfNode } from './fixer.ts';

type Exports = Map<string, TypeScript.Symbol>;

interface LostExport {
  name: string;
  had: Exports;
  has: Exports;
  added: string[];
}

/** Of a class, that of its instances. */
function declaredType(symbol: TypeScript.Symbol | undefined, { checker }: RuleContext): TypeScript.Type | undefined {
  return symbol && symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : undefined;
}

const isClassSymbol = (symbol: TypeScript.Symbol | undefined) => Boolean(symbol && symbol.flags & ts.SymbolFlags.Class);
const isValue = (symbol: TypeScript.Symbol | undefined) => Boolean(symbol && symbol.flags & ts.SymbolFlags.Value);

/** The old release had two names for the one thing, and the other has stayed. */
function otherOldName({ name, had, has }: LostExport, { old }: FixContext): string | undefined {
  const identityOf = (key: string) => {
    const symbol = had.get(key);
    const type = symbol && isValue(symbol) ? old.checker.getTypeOfSymbol(symbol) : declaredType(symbol, old);
    // Two constants of one type are two things. A class or a function has a type of its own.
    const { Class, Function: Callable, Enum } = ts.SymbolFlags;
    const flags = type?.getSymbol()?.flags ?? 0;
    return (isValue(symbol) ? flags & (Class | Callable | Enum) : flags) ? type : symbol;
  };
  const identity = identityOf(name);
  const others = [...has.keys()].filter((other) => other !== 'default' && had.has(other));
  return identity && onlyOf(others.filter((other) => identityOf(other) === identity));
}

/** `AcmeClient`, `Client` and `Acme` all name the package's own client. */
function clientClass({ name, had, has, added }: LostExport, { next }: FixContext): string | undefined {
  const isClient = (key: string) =>
    tellingWordsOf(key, next.side.release.manifest.name).every((word) => /^(?:client|sdk)$/.test(word));
  if (!isClassSymbol(had.get(name)) || !isClient(name)) return undefined;
  return onlyOf(added.filter((other) => isClient(other) && isClassSymbol(has.get(other))));
}

function withSameMembers({ name, had, has, added }: LostExport, { old, next }: FixContext): string | undefined {
  const former = [...publicMembersOf(declaredType(had.get(name), old))];
  const members = former.map(([key]) => key);
  if (members.length <= 3) return undefined;
  const sharesWord = (other: string) => singularWordsOf(other).some((word) => singularWordsOf(name).includes(word));
  const membersOf = (other: string) => publicMembersOf(declaredType(has.get(other), next));
  const kept = (other: string) => members.filter((member) => membersOf(other).has(member)).length / members.length;
  // A type that the old release had too was another thing then, which matters little if it has just these members.
  const isTwin = (other: string) => kept(other) === 1 && membersOf(other).size === members.length;
  // A class that builds something may keep its methods, and move its fields to a class that only holds data.
  const methods = former.flatMap(([key, { flags }]) => (flags & ts.SymbolFlags.Method ? key : []));
  const keepsMethods = (other: string) =>
    methods.length > 3 &&
    isClassSymbol(has.get(other)) &&
    methods.filter((key) => membersOf(other).has(key)).length >= 0.75 * methods.length;
  return (
    onlyOf(added.filter((other) => sharesWord(other) && kept(other) >= 0.75)) ??
    onlyOf(added.filter(sharesWord).filter(keepsMethods)) ??
    (isValue(had.get(name)) ? undefined : onlyOf([...has.keys()].filter(sharesWord).filter(isTwin)))
  );
}

function lostExport(name: string, had: Exports, has: Exports): LostExport {
  return { name, had, has, added: [...has.keys()].filter((other) => other !== 'default' && !had.has(other)) };
}

/** Known by what it is, and not by its name. */
function sameThingAs(lost: LostExport, context: FixContext): string | undefined {
  return otherOldName(lost, context) ?? clientClass(lost, context) ?? withSameMembers(lost, context);
}

/** For `acme.Old`, given the types of the whole module with both releases. */
export function sameExportIn(name: string, before: TypeScript.Type, after: TypeScript.Type, context: FixContext) {
  if (!isModuleType(before) || !isModuleType(after)) return undefined;
  const had = exportsOfModule(before.symbol, context.old.checker);
  return sameThingAs(lostExport(name, had, exportsOfModule(after.symbol, context.next.checker)), context);
}

/** `imported` is the name where the code imports it from `specifier`. */
export function newExportNameOf(imported: TypeScript.Node, specifier: TypeScript.Node, context: FixContext) {
  const { next, old, nodeBefore } = context;
  const lost = lostExport(imported.getText(), exportsAt(nodeBefore(specifier), old), exportsAt(specifier, next));
  const { name, had, has, added } = lost;
  return (
    adviceOn(imported, name, context).find((other) => has.has(other)) ??
    respellingOf(name, { added, all: [...has.keys()] }, next.side.release.manifest.name) ??
    documentedSuccessorOf(name, had, has) ??
    sameThingAs(lost, context) ??
    factoryOf(name, had, has, context)
  );
}

/** `acme.Old` in a type. Where a function has taken a class's place, the type is that of its result. */
export const renamedInNamespace: Fixer = (node, context) => {
  const { next } = context;
  if (!ts.isQualifiedName(node) || !ts.isTypeReferenceNode(node.parent)) return [];
  const imported = next.checker.getSymbolAtLocation(node.left)?.declarations?.find(ts.isNamespaceImport);
  const specifier = imported && specifierOf(imported.parent.parent);
  if (!specifier || subpathIn(specifier, next) === undefined) return [];
  const has = exportsAt(specifier, next);
  const to = has.has(node.right.text) ? undefined : newExportNameOf(node.right, specifier, context);
  const successor = to && has.get(to);
  if (!successor) return [];
  const name = `${node.left.getText()}.${to}`;
  const text = successor.flags & ts.SymbolFlags.Type ? name : `ReturnType<typeof ${name}>`;
  const title = `Replace ${node.right.text} with ${to}`;
  return [{ at: node.getStart(), title, edits: [replacing(spanOfNode(node), text)] }];
};
