import type { Span } from '../../places.ts';
import { at, either, literal, type Node } from '../../tree.ts';
import { lowerPythonExpression } from './expressions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';

/** Escapes are left as written: names, URLs and ids have none. */
export function lowerString(source: Source): Node {
  const span = spanOf(source);
  const pieces = source.type === 'string' ? namedChildrenOf(source) : namedChildrenOf(source).flatMap(namedChildrenOf);
  const parts = pieces.flatMap((piece) => {
    if (piece.type === 'interpolation') return [lowerPythonExpression(namedChildrenOf(piece)[0])];
    return piece.type === 'string_content' ? [literal(span, piece.text)] : [];
  });
  const [only = literal(span, '')] = parts;
  return parts.length <= 1 && only.kind === 'literal' ? only : at(span, { kind: 'text', parts });
}

/** `template % values` and `template.format(values)`, where the template is written out. */
export function lowerFormat(span: Span, template: Node, hole: RegExp, values: Node[]): Node | undefined {
  if (template.kind !== 'literal' || typeof template.value !== 'string') return undefined;
  const texts = template.value.split(hole);
  const parts = texts.flatMap((text, index) => {
    const piece = literal(template, text);
    return index === 0 ? [piece] : [values[index - 1] ?? either(span), piece];
  });
  return at(span, { kind: 'text', parts: [...parts, ...values.slice(texts.length - 1)] });
}
