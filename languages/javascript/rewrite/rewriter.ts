import type { Rewriter } from '../../language.ts';
import { isComponent } from '../read/components.ts';
import { outlineScript } from './outline.ts';
import { rewriteJavaScript } from './rewrite.ts';

export const javascriptRewriter: Rewriter = {
  // A component cannot be run, so a patch to one could not be checked.
  rewrite: async (source, moves) => (isComponent(source.file) ? [] : [rewriteJavaScript(source, moves)]),
  outline: async (file, text) => outlineScript(file, text),
};
