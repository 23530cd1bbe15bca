import type { Parser } from 'web-tree-sitter';
import { withTree } from '../../../../diff/sdk/python/parser.ts';
import type { Syntax } from '../tree.ts';
import type { Source } from './nodes.ts';
import { lowerBlock } from './statements.ts';

export function lowerPython(parser: Parser, text: string): Syntax {
  return withTree(parser, text, (root) => ({
    body: lowerBlock(root),
    error: root.hasError ? { offset: firstError(root).startIndex, message: 'Invalid syntax' } : undefined,
  }));
}

function firstError(source: Source): Source {
  const inner = source.isError ? undefined : source.children.find((child) => child.hasError);
  return inner ? firstError(inner) : source;
}
