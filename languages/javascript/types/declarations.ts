// What a release declares for a name in the application's code.
import type TypeScript from 'typescript';
import { ts } from '../../../diff/sdk/typescript/compiler.ts';
import { truncate } from '../../../text/words.ts';
import type { Declared } from '../../type-check.ts';
import { isInvocation, memberReadBy, nodesOf, specifierOf, writtenName } from './application/syntax.ts';
import { destinationsOf } from './rules/destinations.ts';
import type { RuleContext } from './rules/problem.ts';
import { armsOf, isUnknownType, memberOfType } from './rules/type-facts.ts';

type Node = TypeScript.Node;

const MOST_CHARACTERS = 2000;
const DOC_COMMENT = /\/\*\*.*?\*\//gs;

const symbolOfType = (type: TypeScript.Type) => type.aliasSymbol ?? armsOf(type)[0]?.getSymbol();

/** The name's own symbol, and then that of the type or module which has it or used to. */
function candidatesFor(name: Node, { checker, values }: RuleContext): (TypeScript.Symbol | undefined)[] {
  const { parent } = name;
  const inType = (type: TypeScript.Type | undefined) => {
    const member = type && memberOfType(checker, type, writtenName(name) ?? '');
    return [typeof member === 'object' ? member : undefined, type && symbolOfType(type)];
  };
  if (memberReadBy(parent) === name) return inType(values.receiverOf(parent).type);
  if ((ts.isObjectLiteralElement(parent) || ts.isJsxAttribute(parent)) && parent.name === name) {
    const holder = parent.parent as TypeScript.Expression;
    const call = ts.findAncestor(holder, isInvocation);
    return [...inType(checker.getContextualType(holder)), call && values.of(call.expression).type?.getSymbol()];
  }
  const symbol = checker.getSymbolAtLocation(name);
  const statement = ts.findAncestor(name, ts.isStatement);
  const specifier = statement && specifierOf(statement);
  return [
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    values.of(name).type?.getSymbol(),
    specifier && checker.getSymbolAtLocation(specifier),
  ];
}

/** From the text, since the compiler is told to skip comments. */
export function documentationOf(declaration: Node): string | undefined {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const comments = declaration.getSourceFile().text.slice(statement.pos, statement.getStart()).match(DOC_COMMENT);
  return comments
    ?.at(-1)
    ?.replace(/^\/\*\*|\*\/$|^[ \t]*\* ?/gm, '')
    .trim();
}

/** Stricter than the rules: a member that is read must be in every arm of a union. An option may be in any. */
function memberNamedBy(name: Node, context: RuleContext): TypeScript.Symbol | undefined {
  const { checker, values } = context;
  const { parent } = name;
  const text = writtenName(name) ?? '';
  if (memberReadBy(parent) === name) return values.receiverOf(parent).type?.getNonNullableType().getProperty(text);
  if (!ts.isObjectLiteralElement(parent) || !ts.isObjectLiteralExpression(parent.parent)) return undefined;
  // Options in a variable are wanted as a type only where that is passed.
  const wanted = [parent.parent, ...destinationsOf(parent.parent, context)].flatMap(
    (each) => checker.getContextualType(each as TypeScript.Expression) ?? [],
  );
  const options = wanted
    .filter((type) => !isUnknownType(type))
    .map((type) =>
      armsOf(type)
        .map((arm) => arm.getProperty(text))
        .find(Boolean),
    );
  return options.every(Boolean) ? options[0] : undefined;
}

/** Whether a line has a member or an option of this name, and the package declares each that it has. */
export function isDeclaredOnLine(
  file: TypeScript.SourceFile,
  { line, name, isSent }: { line: number; name: string; isSent: boolean },
  context: RuleContext,
): boolean {
  const names = nodesOf(file).filter(
    (node) =>
      writtenName(node) === name &&
      (memberReadBy(node.parent) === node || (node.parent as TypeScript.NamedDeclaration).name === node) &&
      context.files.placeOf(file, node.getStart()).line === line,
  );
  const isOfPackage = (node: Node) => context.folders.has(node.getSourceFile().fileName);
  // A release may keep a name, as `never` or `undefined`, only to refuse it.
  const isUsable = (member: TypeScript.Symbol) =>
    armsOf(context.checker.getTypeOfSymbol(member)).some(({ flags }) => !(flags & ts.TypeFlags.Never));
  const isDeclared = (member?: TypeScript.Symbol) => member?.declarations?.some(isOfPackage) && isUsable(member);
  const members = names.filter(({ parent }) => !ts.isVariableDeclaration(parent));
  const isThere = members.some(({ parent }) => !isSent || ts.isObjectLiteralElement(parent));
  return isThere && members.every((each) => isDeclared(memberNamedBy(each, context)));
}

export function declarationOf(name: Node, context: RuleContext): Declared | undefined {
  const { checker, folders } = context;
  const isInPackage = (node: Node) => folders.has(node.getSourceFile().fileName);
  const symbol = candidatesFor(name, context).find((each) => each?.declarations?.some(isInPackage));
  const declarations = symbol?.declarations?.filter(isInPackage) ?? [];
  const [first] = declarations;
  if (!symbol || !first) return undefined;
  const file = first.getSourceFile();
  const line = file.getLineAndCharacterOfPosition(first.getStart()).line + 1;
  const pointer = `${folders.locate(file.fileName)?.name}:${line}`;
  if (first === file) {
    const names = checker.getExportsOfModule(symbol).map((each) => each.name);
    return { pointer, text: truncate(`export { ${names.join(', ')} }`, MOST_CHARACTERS) };
  }
  const text = declarations
    .map((each) =>
      each
        .getText()
        .replace(DOC_COMMENT, '')
        .replace(/\n\s*\n/g, '\n'),
    )
    .join('\n');
  const documentation = documentationOf(first);
  return {
    pointer,
    text: truncate(text, MOST_CHARACTERS),
    documentation: documentation && truncate(documentation, MOST_CHARACTERS),
    deprecated: /@deprecated\b(.*?)(?=\n\s*@|$)/s.exec(documentation ?? '')?.[1]?.trim(),
  };
}
