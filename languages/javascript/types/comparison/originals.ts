// The old side keeps the original texts. This finds a node of a patched file there, so that it can be asked about it.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { offsetsBefore } from '../../../rewriting/offsets.ts';
import { applicationFileAt } from '../application/files.ts';
import { isInvocation, memberReadBy } from '../application/syntax.ts';
import { nodeAt } from '../rules/compiler-errors.ts';
import type { Inspection } from '../rules/inspection.ts';

type Node = TypeScript.Node;

const offsetsByFile = new WeakMap<Node, (offset: number) => number>();

/** The word by which a node is known: the name of a member or of what is called, and otherwise its first. */
function anchorOf(node: Node): Node {
  if (isInvocation(node)) return anchorOf(node.expression);
  return memberReadBy(node) ?? nodeAt(node.getSourceFile(), node.getStart());
}

/** Undefined where the old side has not checked the file. */
export function originalFileOf(file: TypeScript.SourceFile, old: Inspection): TypeScript.SourceFile | undefined {
  if (old.checked.includes(file)) return file;
  const name = applicationFileAt(file);
  return old.checked.find((each) => applicationFileAt(each) === name);
}

/** The node itself in a file that no patch has touched. Undefined for one that a patch has written. */
export function originalOf(node: Node | undefined, old: Inspection): Node | undefined {
  if (!node) return undefined;
  const file = node.getSourceFile();
  const original = originalFileOf(file, old);
  if (!original || original === file) return original && node;
  const offsetBefore = offsetsByFile.get(file) ?? offsetsBefore(original.text, file.text);
  offsetsByFile.set(file, offsetBefore);
  const anchor = anchorOf(node);
  const before = nodeAt(original, offsetBefore(anchor.getStart()));
  if (before.getText() !== anchor.getText()) return undefined;
  return ts.findAncestor(before, (each) => each.kind === node.kind && anchorOf(each) === before);
}
