import type { Rewriter } from '../../language.ts';
import { outlinePython } from './outline.ts';
import { rewritePython } from './rewrite.ts';

export const pythonRewriter: Rewriter = {
  rewrite: rewritePython,
  outline: (_file, text) => outlinePython(text),
  parentModule: (module) => module.split('.').slice(0, -1).join('.'),
};
