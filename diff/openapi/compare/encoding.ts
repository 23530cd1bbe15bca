// How the fields of a form are written: each part's media type, and the style of a list or an object.
import { mediaTypesOverlap, partTypesOf, styleOf } from '../model/messages.ts';
import type { MergedSchemas } from '../model/shape.ts';
import { childAt, type DocumentNode } from '../read/node.ts';
import { type DifferenceContext, shortList } from './difference.ts';
import { isScalar } from './values.ts';
import type { DocumentWalk } from './walk.ts';

interface Form {
  node: DocumentNode;
  schema: DocumentNode | undefined;
}

export function compareEncodings(walk: DocumentWalk, outer: DifferenceContext, old: Form, next: Form): void {
  const names = [old, next].flatMap(({ node }) => Object.keys(childAt(node, 'encoding')?.value ?? {}));
  for (const name of new Set(names)) {
    const [before, after] = [fieldOf(walk.old, old, name), fieldOf(walk.next, next, name)];
    if (!before || !after) continue;
    const subject = { ...outer.subject, path: [name] };
    const context = { ...outer, subject, old: before.encoding ?? old.node, next: after.encoding ?? next.node };

    if (before.style && after.style && before.style !== after.style && !before.isScalar) {
      walk.report('parameter-style-changed', context, { before: before.style, after: after.style });
    }
    const accepted = after.mediaTypes;
    // A field whose type changed is reported as such.
    if (!accepted || before.types !== after.types) continue;
    const lost = before.mediaTypes?.filter((type) => !accepted.some((other) => mediaTypesOverlap(type, other)));
    if (lost?.length) {
      walk.report('media-type-removed', context, { before: shortList(lost), after: shortList(accepted) });
    } else if (!lost && !accepted.some((type) => UNRESTRICTED.has(type))) {
      walk.report('constraint-added', context, { detail: 'contentType', after: shortList(accepted) });
    }
  }
}

/** What a scalar or a file is sent as when nothing is stated. */
const UNRESTRICTED = new Set(['*/*', 'text/plain', 'application/octet-stream']);

function fieldOf(shapes: MergedSchemas, { node, schema }: Form, name: string) {
  const declarations = schema && shapes.of([schema]).properties.get(name);
  if (!declarations) return undefined;
  const { types } = shapes.of(declarations);
  const encoding = childAt(childAt(node, 'encoding'), name);
  const hasStyle = encoding && (encoding.value.style ?? encoding.value.explode) !== undefined;
  const isJson = String(types) === 'object' && !hasStyle;
  return {
    encoding,
    types: String(types),
    isScalar: types?.every(isScalar) ?? false,
    style: hasStyle ? styleOf(encoding, 'form') : undefined,
    mediaTypes: partTypesOf(encoding) ?? (isJson ? ['application/json'] : undefined),
  };
}
