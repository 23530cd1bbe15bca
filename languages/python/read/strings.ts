import type { Span } from '../../places.ts';
import { at, either, literal, member, type Node, type Property } from '../../tree.ts';
import { lowerPythonExpression } from './expressions.ts';
import { namedChildrenOf, type Source, spanOf } from './nodes.ts';

const FORMAT_HOLE = /(?<!\{)\{(\w*)([\w.[\]]*)(?:[!:][^{}]*)?\}/g;
/** The same with no groups, to split by. */
const FORMAT_FIELD = /(?<!\{)\{[\w.[\]]*(?:[!:][^{}]*)?\}/;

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

/** The keys that a template's named holes take from one mapping, as in `'%(total)d' % order`. */
export function readsOfHoles(template: Node, hole: RegExp, mapping: Node): Node[] | undefined {
  const holes = template.kind === 'literal' ? [...String(template.value).matchAll(hole)] : [];
  if (holes.length === 0) return undefined;
  return holes.map(([, key = '']) => member(template, mapping, literal(template, key), 'subscript'));
}

/** A hole may read a field itself: `'{order.total}'.format(order=order)` and `'{total}'.format(**order)`. */
export function lowerFormatCall(span: Span, template: Node, args: Node[], keywords: Property[]): Node | undefined {
  const holes = template.kind === 'literal' ? [...String(template.value).matchAll(FORMAT_HOLE)] : [];
  // `format_map` takes by position what `format` takes by `**`.
  const mapping = keywords.find(({ key }) => !key)?.value ?? args[0];
  const read = (object: Node, name: string, style?: 'subscript') =>
    member(template, object, literal(template, name), style);
  let position = 0;
  const values = holes.map(([, name = '', path = '']) => {
    const named = keywords.find(({ key }) => key?.kind === 'literal' && key.value === name)?.value;
    const given = /^\d*$/.test(name)
      ? args[name ? Number(name) : position++]
      : (named ?? (mapping && read(mapping, name, 'subscript')));
    return [...path.matchAll(/([.[])(\w+)/g)].reduce(
      (object, [, mark, key = '']) => read(object, key, mark === '[' ? 'subscript' : undefined),
      given ?? either(span),
    );
  });
  return holes.length > 0 ? lowerFormat(span, template, FORMAT_FIELD, values) : undefined;
}
