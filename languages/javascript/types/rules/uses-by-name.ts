// The calls, arguments, properties and assignments of some files, by the last name that each is written with.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { groupsOf } from '../../../../platform/groups.ts';
import { isInvocation, isPlainAssignment, lastNameOf, nodesOf, writtenName } from '../application/syntax.ts';

const isProperty = (node: TypeScript.Node) => ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);

export function usesByName(files: TypeScript.SourceFile[]) {
  const nodes = files.flatMap(nodesOf);
  const calls = nodes.filter(isInvocation);
  const given = calls.flatMap((call) => call.arguments ?? []);
  const assignments = nodes.filter(isPlainAssignment);
  const assignedMembers = assignments.map(({ left }) => left).filter(ts.isPropertyAccessExpression);
  return {
    calls: groupsOf(calls, ({ expression }) => lastNameOf(expression)),
    /** The calls of a bare name, which may be that of any function. */
    bareCalls: calls.filter(({ expression }) => ts.isIdentifier(expression)),
    arguments: groupsOf(given, lastNameOf),
    properties: groupsOf(nodes.filter(isProperty), ({ name }) => writtenName(name)),
    assignments: groupsOf(assignments, ({ left }) => lastNameOf(left)),
    /** The `a.b` of each `a.b = c`, by the name of `a`. */
    memberAssignments: groupsOf(assignedMembers, ({ expression }) => lastNameOf(expression)),
  };
}
