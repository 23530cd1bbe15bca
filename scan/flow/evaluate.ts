// Walks the lowered code with abstract values. Branches are joined.
import type { Node, NodeOf } from '../../languages/tree.ts';
import { join, joinAll, listOf, only, UNKNOWN, type Value } from '../values/values.ts';
import { evaluateCall } from './calls.ts';
import { applyType, evaluateComputedType, evaluateResult } from './casts.ts';
import { evaluateBreakable, evaluateIf, evaluateJump, evaluateLogical, evaluateTry } from './control.ts';
import { evaluateClass, evaluateFunction } from './definitions.ts';
import { cellOf, type Frame, homeOf, newScope } from './frame.ts';
import { evaluateComparison, negate } from './guards.ts';
import { elementsOf, evaluateMember } from './members.ts';
import { evaluateList, evaluateObject } from './objects.ts';
import { constantOf, evaluateText } from './text.ts';
import { assignTo, readVariable } from './variables.ts';

export function evaluate(frame: Frame, node: Node): Value {
  switch (node.kind) {
    case 'name':
      return readVariable(frame, node.name);
    case 'literal':
      return [constantOf(frame, node, node.value)];
    case 'text':
      return evaluateText(frame, node);
    case 'member':
      return evaluateMember(frame, node, evaluate(frame, node.object));
    case 'element':
      return elementsOf(evaluate(frame, node.of));
    case 'call':
      return evaluateCall(frame, node);
    case 'object':
      return evaluateObject(frame, node);
    case 'list':
      return evaluateList(frame, node);
    case 'function':
      return evaluateFunction(frame, node);
    case 'class':
      return evaluateClass(frame, node);
    case 'import':
      return frame.program.modules.import(frame, node);
    case 'cast':
      return applyType(frame, evaluate(frame, node.value), node.type);
    case 'result':
      return evaluateResult(frame, node);
    case 'computed':
      return evaluateComputedType(frame, node);
    case 'not':
      return negate(frame, evaluate(frame, node.value));
    case 'and':
    case 'or':
      return evaluateLogical(frame, node);
    case 'equals':
    case 'contains':
      return evaluateComparison(frame, node.kind, evaluate(frame, node.left), evaluate(frame, node.right));
    case 'assign':
      return assignTo(frame, node, evaluate(frame, node.value));
    case 'block':
      return evaluateBlock(frame, node);
    case 'statement': {
      const outer = frame.statement;
      frame.statement = node;
      const value = evaluate(frame, node.body);
      frame.statement = outer;
      return value;
    }
    case 'if':
      return evaluateIf(frame, node);
    case 'try':
      return evaluateTry(frame, node);
    case 'breakable':
      return evaluateBreakable(frame, node);
    case 'return':
    case 'yield': {
      const value = evaluate(frame, node.value);
      frame.activation.result = join(frame.activation.result, node.kind === 'yield' ? listOf(value) : value);
      if (node.kind === 'return') frame.completion = 'return';
      return UNKNOWN;
    }
    case 'jump':
      return evaluateJump(frame, node);
    case 'outer':
      for (const name of node.names) cellOf(homeOf(frame.scope).variables, `%outer ${name}`);
      return UNKNOWN;
    case 'either':
      return joinAll(node.parts.map((part) => evaluate(frame, part)));
    case 'derived':
      return only('affected', joinAll(node.parts.map((part) => evaluate(frame, part))));
  }
}

function evaluateBlock(frame: Frame, node: NodeOf<'block'>): Value {
  const outer = frame.scope;
  if (node.scoped) frame.scope = newScope(outer, homeOf(outer));
  let value = UNKNOWN;
  for (const part of node.body) {
    value = evaluate(frame, part);
    if (frame.completion !== 'normal') break;
  }
  frame.scope = outer;
  return value;
}
