// Candidate fixes for the broken uses on one line, from what the old and the new release declare.
import { pythonParser, withTree } from '../../../../diff/sdk/python/parser.ts';
import type { CodeFix } from '../../../rewriting/fix.ts';
import type { ReleaseUse } from '../application/uses.ts';
import { positionsAsKeywords, renamedKeyword } from './arguments.ts';
import type { PythonFixContext, PythonFixer } from './fixer.ts';
import { movedImport, movedInModule } from './imports.ts';
import { keyAsAttribute, renamedAttribute, unawaitedCall } from './members.ts';
import { wrappedList, wrappedObject } from './wrappers.ts';

/** The first that has a fix for anything on the line is the only one asked, since its fix may settle the rest. */
const FIXERS: PythonFixer[] = [
  movedImport,
  movedInModule,
  wrappedObject,
  renamedAttribute,
  unawaitedCall,
  positionsAsKeywords,
  renamedKeyword,
  keyAsAttribute,
  wrappedList,
];

export async function pythonFixes(text: string, broken: ReleaseUse[], context: PythonFixContext): Promise<CodeFix[]> {
  return withTree(await pythonParser(), text, (root) => {
    for (const fixer of FIXERS) {
      const fixes = broken
        .flatMap((use) => {
          const node = root.descendantForIndex(use.offset, use.offset + 1);
          return node ? fixer(use, node, context) : [];
        })
        .filter(context.isOpen);
      if (fixes.length > 0) return fixes;
    }
    return [];
  });
}
