import { pythonParser, withTree } from '../../../diff/sdk/python/parser.ts';
import type { Syntax } from '../../tree.ts';
import type { Source } from './nodes.ts';
import { lowerBlock } from './statements.ts';

/** Loads the parser, and gives the function that lowers a file's text. */
export async function pythonLowering(): Promise<(file: string, text: string) => Syntax> {
  const parser = await pythonParser();
  return (_file, text) =>
    // Python also ends a line at a lone carriage return, which the grammar does not.
    withTree(parser, text.replace(/\r(?!\n)/g, '\n'), (root) => ({
      body: lowerBlock(root),
      error: root.hasError ? { offset: firstError(root).startIndex, message: 'Invalid syntax' } : undefined,
    }));
}

function firstError(source: Source): Source {
  const inner = source.isError ? undefined : source.children.find((child) => child.hasError);
  return inner ? firstError(inner) : source;
}
