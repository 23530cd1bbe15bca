// `"b" in a` and its kin around a read, which would skip it once the member has moved.
import type { Node } from 'oxc-parser';
import { type Edit, insertion } from '../../rewriting/edits.ts';
import type { Move } from '../../rewriting/move.ts';
import { bare, descendantsOf, isPure, nameOf, nodesAt } from '../run/syntax.ts';
import { newPlace, type ScriptAccessors } from './accessors.ts';
import type { ScriptFile } from './file.ts';

/** The object and the key that a node asks about. */
function operandsOf(node: Node): (Node | undefined)[] {
  if (node.type === 'BinaryExpression' && node.operator === 'in') return [node.right, node.left];
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  const [method, { object }] = [nameOf(node.callee), node.callee];
  if (method === 'hasOwnProperty') return [object, node.arguments[0]];
  const takesBoth = /^has(Own)?$/.test(method) || (method === 'call' && nameOf(object) === 'hasOwnProperty');
  return takesBoth ? node.arguments : [];
}

/** Makes each test for a member that is now read from either place hold for either place. */
export function widenPresenceTests(file: ScriptFile, moves: Move[], accessors: ScriptAccessors): Edit[] {
  if (moves.length === 0) return [];
  return descendantsOf(file.program).flatMap((test) => {
    const [object, key] = operandsOf(test);
    if (!object || key?.type !== 'Literal' || !isPure(object)) return [];
    const [, statement, ...around] = nodesAt(file.program, test.start);
    const receiver = file.textOf(bare(object));
    const move = moves.find(({ name, site }) => {
      const isBeside = statement !== undefined && statement.start <= site.name.start && site.name.end <= statement.end;
      return name === key.value && isBeside && file.textOf(site.statement).includes(receiver);
    });
    if (!move) return [];
    const parent = around[around.indexOf(test) - 1];
    const isRoomy = /^(IfStatement|ReturnStatement|VariableDeclarator|ParenthesizedExpression)$/.test(
      parent?.type ?? '',
    );
    const isMoved = file.isTyped
      ? `${accessors.nameFor(move)}(${receiver}) != null`
      : `${newPlace(file, move, receiver, false)} !== undefined`;
    return [insertion(test.start, isRoomy ? '' : '('), insertion(test.end, ` || ${isMoved}${isRoomy ? '' : ')'}`)];
  });
}
