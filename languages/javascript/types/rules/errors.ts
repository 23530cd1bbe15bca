// What the code reads from an error that a call of the package throws. No compiler knows the type of a caught value.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { applicationFileAt } from '../application/files.ts';
import { moduleNamedBy } from '../application/requires.ts';
import { isInvocation, lastNameOf, memberReadBy, nodesOf, specifierOf, writtenName } from '../application/syntax.ts';
import type { CodeRule, RuleContext } from './problem.ts';

type Node = TypeScript.Node;

/** A package that depends on one of these often lets its errors through, with the answer in `response`. */
const HTTP_CLIENTS = ['axios', 'gaxios', 'got', 'ky', 'superagent'];
const OF_EVERY_ERROR = /^(?:name|message|stack|cause|code|toString)$/;

/** The code whose errors a variable gets, where it is that of a `catch`. */
function guardedBy(variable: Node): Node | undefined {
  const { parent } = variable;
  if (ts.isCatchClause(parent)) return parent.parent.tryBlock;
  const isHandler = ts.isCallExpression(parent.parent) && lastNameOf(parent.parent.expression) === 'catch';
  return ts.isParameter(variable) && isHandler ? parent.parent.expression : undefined;
}

export const readOfError: CodeRule = (node, { checker }) => {
  const name = writtenName(memberReadBy(node));
  const isOfVariable = ts.isPropertyAccessExpression(node) && ts.isIdentifier(node.expression);
  if (!isOfVariable || !name || OF_EVERY_ERROR.test(name)) return [];
  const variable = checker.getSymbolAtLocation(node.expression)?.valueDeclaration;
  const isOwn = variable?.getSourceFile() === node.getSourceFile() && variable.parent?.parent;
  const thrownBy = isOwn && guardedBy(variable);
  return thrownBy ? [{ kind: 'thrown', at: node.name, name, message: name, thrownBy }] : [];
};

export function callsPackage(code: Node, { values, folders }: RuleContext): boolean {
  return nodesOf(code.getSourceFile())
    .filter(isInvocation)
    .filter(({ pos, end }) => code.pos <= pos && end <= code.end)
    .some(({ expression }) => {
      const { type, isOpaque } = values.of(expression);
      const declared = type?.getCallSignatures()[0]?.declaration;
      return isOpaque || (declared && folders.has(declared.getSourceFile().fileName));
    });
}

/** The members of the errors that the modules in use export. Empty where the release says nothing of its errors. */
export function membersOfErrors(files: TypeScript.SourceFile[], { checker, side, use }: RuleContext): Set<string> {
  const modules = files.flatMap(nodesOf).flatMap((node) => {
    const specifier = specifierOf(node);
    const isOfPackage = specifier && use.subpathOf(applicationFileAt(node), specifier.text) !== undefined;
    return (isOfPackage && moduleNamedBy(checker, specifier)) || [];
  });
  const members = [...new Set(modules)]
    .flatMap((module) => checker.getExportsOfModule(module))
    .filter(({ name }) => /(?:Error|Exception)$/.test(name))
    .map((error) => (error.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(error) : error))
    .flatMap((error) => checker.getDeclaredTypeOfSymbol(error).getProperties());
  const hasClient = HTTP_CLIENTS.some((name) => Object.hasOwn(side.release.manifest.dependencies, name));
  return new Set([...members.map(({ name }) => name), ...(hasClient ? ['response'] : [])]);
}
