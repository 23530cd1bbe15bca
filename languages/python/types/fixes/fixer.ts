// What each kind of fix is given.
import type { Node } from 'web-tree-sitter';
import type { Entity } from '../../../../diff/sdk/python/modules.ts';
import { type CodeFix, canKeepValue, type FixRequest, namesAdvisedIn } from '../../../rewriting/fix.ts';
import type { ReleaseUse } from '../application/uses.ts';
import type { PythonRelease } from '../release/release.ts';
import type { Successors } from '../release/successors.ts';

export interface PythonFixContext extends Omit<FixRequest, 'found' | 'overlay'> {
  old: PythonRelease;
  next: PythonRelease;
  successors: Successors;
  /** The file's uses: those of the original with the old release, and those of the patched text with the new one. */
  usesBefore: ReleaseUse[];
  uses: ReleaseUse[];
}

/** `node` is the innermost one at the use. */
export type PythonFixer = (use: ReleaseUse, node: Node, context: PythonFixContext) => CodeFix[];

export function useBefore({ aspect, offset }: ReleaseUse, context: PythonFixContext): ReleaseUse | undefined {
  const before = context.offsetBefore(offset);
  return context.usesBefore.find((other) => other.aspect === aspect && other.offset === before);
}

/** What the spec and the old release's deprecation give in place of a name. */
export function namesAdvisedFor(name: string, former: Entity | undefined, context: PythonFixContext): string[] {
  const note = former?.kind === 'defined' && 'deprecated' in former.declaration ? former.declaration.deprecated : '';
  return [...context.successorsOf(name), ...namesAdvisedIn(note)].filter((other) => canKeepValue(name, other));
}
