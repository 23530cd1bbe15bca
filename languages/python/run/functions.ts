// The functions of a Python file, as candidates to call directly.
import type { Node, Parser } from 'web-tree-sitter';
import { withTree } from '../../../diff/sdk/python/parser.ts';
import type { FoundFunction, FunctionParameter } from '../../arguments.ts';

/** The planner knows these types by JavaScript's names. */
const SCALARS = new Map([
  ['str', 'string'],
  ['int', 'number'],
]);

function parameterOf(node: Node): FunctionParameter[] {
  const name = /^\w+/.exec(node.text)?.[0];
  if (!name || name === 'self' || name === 'cls') return [];
  const annotation = node.childForFieldName('type')?.text;
  const hasDefault = node.childForFieldName('value') !== null;
  return [{ name, annotation: (!hasDefault && SCALARS.get(annotation ?? '')) || annotation }];
}

/** Innermost first. `offset` may also be that of a function's decorator. */
export function pythonFunctionsAround(parser: Parser, text: string, offset: number): FoundFunction[] {
  return withTree(parser, text, (root) => {
    const found = new Map<number, FoundFunction>();
    for (let node = root.descendantForIndex(offset); node; node = node.parent) {
      const definition = node.childForFieldName('definition') ?? node;
      if (definition.type !== 'function_definition') continue;
      const parameters = definition.childForFieldName('parameters')?.namedChildren ?? [];
      found.set(definition.startIndex, {
        name: definition.childForFieldName('name')?.text,
        offset: definition.startIndex,
        parameters: parameters.flatMap(parameterOf),
      });
    }
    return [...found.values()];
  });
}
