// Reading tree-sitter's nodes. Any child may be missing from a tree with errors.
import type { Node as Source } from 'web-tree-sitter';
import type { Span } from '../../places.ts';

export type { Source };

export function spanOf(source: Source): Span {
  return { start: source.startIndex, end: source.endIndex };
}

/** The node itself, or the nearest above it, whose type matches. */
export function closest(source: Source | null, type: RegExp): Source | undefined {
  return !source || type.test(source.type) ? (source ?? undefined) : closest(source.parent, type);
}

/** The named children, without comments. */
export function namedChildrenOf(source: Source | null | undefined): Source[] {
  return source?.namedChildren.filter((child) => !child.isExtra) ?? [];
}
