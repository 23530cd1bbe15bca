// Reads the browser's and Node's declarations into statements that know what they refer to, for `globalsReachedBy`.
import ts from 'typescript';
import type { GlobalDeclaration } from '../languages/javascript/types/globals/excerpt.ts';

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

function namedMembersOf(statement: ts.Statement): [name: string, member: ts.Node][] {
  const holder = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0]?.type : statement;
  const hasMembers =
    holder && (ts.isInterfaceDeclaration(holder) || ts.isClassLike(holder) || ts.isTypeLiteralNode(holder));
  return (hasMembers ? [...holder.members] : []).flatMap((member): [string, ts.Node][] =>
    member.name && !ts.isComputedPropertyName(member.name) ? [[member.name.text, member]] : [],
  );
}

function declarationOf(statement: ts.Statement): GlobalDeclaration {
  if (ts.isModuleDeclaration(statement)) {
    const names = isGlobalBlock(statement) ? [] : [...namesDeclaredBy(statement), ...globalNamesIn(statement)];
    const text = statement.getSourceFile().text.slice(statement.getStart(), statement.name.end);
    return { names, text, needs: [], body: statementsOf(statement).map(declarationOf) };
  }
  const members = new Map<string, string[]>();
  const inMembers = new Set<ts.Node>();
  for (const [name, member] of namedMembersOf(statement)) {
    const nodes = descendantsOf(member);
    for (const node of nodes) inMembers.add(node);
    const needs = new Set([...(members.get(name) ?? []), ...namesIn(nodes)]);
    if (needs.size > 0) members.set(name, [...needs]);
  }
  return {
    names: namesDeclaredBy(statement),
    text: withoutComments(statement),
    needs: namesIn(descendantsOf(statement).filter((node) => !inMembers.has(node))),
    members: members.size > 0 ? Object.fromEntries(members) : undefined,
  };
}

/** Of a module, only what it makes global. */
export function globalDeclarationsIn(text: string): GlobalDeclaration[] {
  const file = parsed(text);
  const statements = ts.isExternalModule(file)
    ? file.statements.filter(isGlobalBlock).flatMap(statementsOf)
    : file.statements;
  return statements.map(declarationOf);
}
