// Calls that are already written for the new release: the old one refuses them, and the new one does not. To run such
// a call with the old release would show nothing of the upgrade.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import type { CallPart } from '../../../type-check.ts';
import { isInvocation, isTransparent } from '../application/syntax.ts';
import { destinationsOf } from '../rules/destinations.ts';
import type { Inspection } from '../rules/inspection.ts';
import { type BothSides, isFault } from './sides.ts';

type Node = TypeScript.Node;

function awaitAround(call: Node): Node | undefined {
  const holder = ts.findAncestor(call.parent, (each) => !isTransparent(each));
  return holder && ts.isAwaitExpression(holder) ? holder : undefined;
}

/** The reads, loops and patterns that take a call's result apart. */
function usesOfResult(call: Node, { context }: Inspection): Node[] {
  const uses = destinationsOf(awaitAround(call) ?? call, context).flatMap(({ parent }) =>
    ts.isVariableDeclaration(parent) && ts.isObjectBindingPattern(parent.name) ? [...parent.name.elements] : [parent],
  );
  // A call that is given the result is judged by its own parameters.
  return uses.filter((use) => !isInvocation(use));
}

/** `node` is the name of what is called, or lies in an argument. Both sides must have the same text. */
export function isWrittenForNewRelease(node: Node, part: CallPart, { old, next }: BothSides): boolean {
  const call = ts.findAncestor(node, isInvocation);
  const { values } = next.context;
  if (!call || !values.of(part === 'result' ? call : call.expression).type) return false;
  if (part === 'await') return awaitAround(call) !== undefined;
  const subjects = part === 'result' ? usesOfResult(call, next) : [call];
  const problemsWith = (side: Inspection) => subjects.flatMap((subject) => side.problemsAt(subject));
  return problemsWith(next).length === 0 && problemsWith(old).some(isFault);
}
