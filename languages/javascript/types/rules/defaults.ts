// Documented defaults that the code relies on in the options that a callback gives back. The scan finds those of the
// options that are passed directly.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { documentedDefaultOf } from '../../../../diff/sdk/typescript/declarations.ts';
import { isInvocation, returnedBy, writtenName } from '../application/syntax.ts';
import type { CodeProblem, CodeRule } from './problem.ts';
import { armsOf } from './type-facts.ts';

/** The call that a function is written in, as an argument or as an option. */
function callTaking({ parent }: TypeScript.Node): TypeScript.Node | undefined {
  if (ts.isPropertyAssignment(parent) || ts.isObjectLiteralExpression(parent)) return callTaking(parent);
  return isInvocation(parent) ? parent : undefined;
}

export const reliedOnDefault: CodeRule = (node, { checker, values, folders }) => {
  const at = ts.isFunctionLike(node) ? callTaking(node) : undefined;
  if (!at) return [];
  const isOfPackage = ({ declarations = [] }: TypeScript.Symbol) =>
    declarations.some((each) => folders.has(each.getSourceFile().fileName));
  return returnedBy(node).flatMap((returned) => {
    const options = values.literalOf(returned);
    if (!ts.isObjectLiteralExpression(options) || options.properties.some(ts.isSpreadAssignment)) return [];
    const given = options.properties.map(({ name }) => writtenName(name));
    const declared = checker.getContextualType(returned);
    const wanted = declared && checker.getAwaitedType(declared);
    return (wanted ? armsOf(wanted) : [])
      .flatMap((arm) => arm.getProperties())
      .filter((option) => !given.includes(option.name) && isOfPackage(option))
      .flatMap((option): CodeProblem[] => {
        const { name } = option;
        const stated = documentedDefaultOf(option);
        const message = `The callback's result leaves out \`${name}\`, whose default is now ${stated}.`;
        return stated ? [{ kind: 'default', at, name, message, isDoubt: true }] : [];
      });
  });
};
