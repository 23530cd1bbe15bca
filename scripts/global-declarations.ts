// Reads files of global declarations into statements that know what they refer to, for `globalsReachedBy`.
import ts from 'typescript';
import type { GlobalDeclaration } from '../languages/javascript/types/globals/excerpt.ts';
import { groupsOf } from '../platform/groups.ts';

const SELDOM_USED = /^(?:(?:\w+\d(?:Clamped)?Array|DataView)(?:Constructor)?|Atomics|Intl|Temporal)$/;

const printer = ts.createPrinter({ removeComments: true });

export const parsed = (text: string) => ts.createSourceFile('file.d.ts', text, ts.ScriptTarget.ESNext, true);

export const withoutComments = (node: ts.Node) =>
  printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/^ +/gm, '');

const isGlobalBlock = (node: ts.Node): node is ts.ModuleDeclaration =>
  ts.isModuleDeclaration(node) && (node.flags & ts.NodeFlags.GlobalAugmentation) !== 0;

const statementsOf = ({ body }: ts.ModuleDeclaration) => (body && ts.isModuleBlock(body) ? [...body.statements] : []);

function descendantsOf(node: ts.Node): ts.Node[] {
  const children: ts.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  return [node, ...children.flatMap(descendantsOf)];
}

/** A module's name is kept in quotes, so that it is not taken for a word. */
function nameAt(node: ts.Node): string[] {
  const { parent } = node;
  if (ts.isStringLiteral(node)) {
    const isModule = ts.isLiteralTypeNode(parent)
      ? ts.isImportTypeNode(parent.parent)
      : !ts.isPropertySignature(parent);
    return isModule ? [JSON.stringify(node.text)] : [];
  }
  const isOwnName =
    ts.isParameter(parent) || (ts.isTypeElement(parent) && !ts.isConditionalTypeNode(parent.parent.parent));
  return ts.isIdentifier(node) && !isOwnName && !ts.isClassElement(parent) ? [node.text] : [];
}

const namesIn = (nodes: ts.Node[]) => [...new Set(nodes.flatMap(nameAt))];

function namesDeclaredBy(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.map(({ name }) => name.getText());
  if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
    return namesIn(descendantsOf(statement).filter(ts.isIdentifier));
  const isDefault = ts.getCombinedModifierFlags(statement as ts.Node as ts.Declaration) & ts.ModifierFlags.Default;
  const { name } = statement as ts.DeclarationStatement;
  return name && !isDefault ? nameAt(name) : [];
}

/** Wanting `Buffer` opens the module that makes it global. */
function globalNamesIn(statement: ts.Statement, isGlobal = false): string[] {
  if (!ts.isModuleDeclaration(statement)) return isGlobal ? namesDeclaredBy(statement) : [];
  return statementsOf(statement).flatMap((inner) => globalNamesIn(inner, isGlobal || isGlobalBlock(statement)));
}

/** A generic type is kept whole, as how its instances relate depends on every member. */
function membersOf(statement: ts.Statement): ts.NodeArray<ts.ClassElement | ts.TypeElement> | undefined {
  const holder = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0]?.type : statement;
  if (holder && ts.isTypeLiteralNode(holder)) return holder.members;
  const isPlain = holder && (ts.isInterfaceDeclaration(holder) || ts.isClassLike(holder)) && !holder.typeParameters;
  return isPlain ? holder.members : undefined;
}

/** What the compiler calls such a member, with `static` and `?`. Undefined for a call, an index or a symbol. */
function labelOf(member: ts.ClassElement | ts.TypeElement): string | undefined {
  if (!member.name || ts.isComputedPropertyName(member.name)) return undefined;
  const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
  const isOptional = (member as ts.TypeElement).questionToken;
  return `${isStatic ? 'static ' : ''}${member.name.getText()}${isOptional ? '?' : ''}`;
}

/** The overloads of a member go together. One that refers to no other type is too small to be worth a stub. */
function memberDeclarations(members: readonly (ts.ClassElement | ts.TypeElement)[]): GlobalDeclaration[] {
  return Array.from(
    groupsOf(members, (member) => labelOf(member) ?? ''),
    ([label, overloads]) => {
      const text = overloads.map(withoutComments).join('\n');
      const needs = namesIn(overloads.flatMap(descendantsOf));
      if (!label || (needs.length === 0 && overloads.length === 1)) return { names: [], text, needs };
      return { names: [(overloads[0].name as ts.Identifier).text], text, needs, stub: `${label}:any;` };
    },
  );
}

function declarationOf(statement: ts.Statement): GlobalDeclaration {
  const textBefore = (end: number) => statement.getSourceFile().text.slice(statement.getStart(), end);
  if (ts.isModuleDeclaration(statement)) {
    const names = isGlobalBlock(statement) ? [] : [...namesDeclaredBy(statement), ...globalNamesIn(statement)];
    return { names, text: textBefore(statement.name.end), body: statementsOf(statement).map(declarationOf) };
  }
  const names = namesDeclaredBy(statement);
  const members = membersOf(statement);
  const needs = namesIn(descendantsOf(statement).filter(({ pos }) => !members || pos < members.pos));
  if (!members) return { names, text: withoutComments(statement), needs };
  return { names, text: textBefore(members.pos - 1), needs, body: memberDeclarations(members) };
}

/** The language's own are always kept, as the compiler asks for them unbidden, but for a few that are half their size. */
export function languageDeclarationsIn(text: string): GlobalDeclaration[] {
  return parsed(text).statements.map((statement) => {
    const isSeldomUsed = namesDeclaredBy(statement).some((name) => SELDOM_USED.test(name));
    return isSeldomUsed ? declarationOf(statement) : { names: [], text: statement.getText() };
  });
}

/** Of a module, only what it makes global. */
export function globalDeclarationsIn(text: string): GlobalDeclaration[] {
  const file = parsed(text);
  const statements = ts.isExternalModule(file)
    ? file.statements.filter(isGlobalBlock).flatMap(statementsOf)
    : file.statements;
  return statements.map(declarationOf);
}
