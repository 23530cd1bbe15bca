// Tells an error that a package's declarations cause from one that only comes of what was inferred from its JavaScript.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { moduleNamedBy } from '../application/requires.ts';
import { isInvocation, memberReadBy, specifierOf } from '../application/syntax.ts';
import { SCRIPT_FILE } from '../releases/release.ts';
import type { FollowedValue } from './followed.ts';
import type { RuleContext } from './problem.ts';

type Node = TypeScript.Node;

/** A value, what it is read from or made by, and so on back to a name. */
function chainOf(node: Node | undefined): Node[] {
  if (!node) return [];
  const { expression, initializer } = node as Partial<TypeScript.CallExpression & TypeScript.VariableDeclaration>;
  return [node, ...chainOf(initializer ?? expression)];
}

/** The values that an error at a node may be about, the likeliest first. */
function valuesAround(at: Node, { values }: RuleContext): FollowedValue[] {
  const { parent = at } = at;
  if (memberReadBy(parent) === at) return [values.receiverOf(parent)];
  const isNameOfValue = (parent as TypeScript.NamedDeclaration).name === at;
  const call = ts.findAncestor(at, (each) => (ts.isStatement(each) ? 'quit' : isInvocation(each)));
  return [...chainOf(call), ...chainOf(isNameOfValue ? parent : at)].map((each) => values.of(each));
}

/** Undefined where nothing of a package is found at the error. */
export function restsOnInferredTypes(at: Node, context: RuleContext): boolean | undefined {
  const { checker, folders } = context;
  const isInferred = (symbol: TypeScript.Symbol | undefined) => {
    const file = symbol?.declarations?.map((each) => each.getSourceFile().fileName).find((name) => folders.has(name));
    return file === undefined ? undefined : SCRIPT_FILE.test(file);
  };
  const specifier = specifierOf(ts.findAncestor(at, ts.isStatement) ?? at);
  if (specifier) return isInferred(moduleNamedBy(checker, specifier));
  const answers = valuesAround(at, context).map(
    ({ type, isOpaque }) => isOpaque || isInferred(type?.getNonNullableType().getSymbol()),
  );
  return answers.includes(true) || answers.find((answer) => answer !== undefined);
}
