// The keywords that hold further schemas, other than properties and unions.
import { truncate } from '../../../text/words.ts';
import { declarerOf, keywordOf, type MergedSchema, subschemas } from '../model/shape.ts';
import { childAt, type DocumentNode, documentChildrenOf } from '../read/node.ts';
import { reportConstraint } from './constraints.ts';
import { EACH_ITEM, EACH_VALUE } from './difference.ts';
import { allUnchanged, visit } from './visit.ts';
import type { DocumentWalk, SchemaPair } from './walk.ts';

/** `step` is what the schema applies to, if not the value itself. A `test` has no direction: any change may matter. */
const KEYWORDS: { keyword: string; step?: string; isKeyed?: boolean; isTest?: boolean }[] = [
  { keyword: 'prefixItems', step: EACH_ITEM, isKeyed: true },
  { keyword: 'contains', step: EACH_ITEM },
  { keyword: 'unevaluatedItems', step: EACH_ITEM },
  { keyword: 'patternProperties', step: EACH_VALUE, isKeyed: true },
  { keyword: 'unevaluatedProperties', step: EACH_VALUE },
  { keyword: 'dependentSchemas', isKeyed: true },
  { keyword: 'propertyNames' },
  { keyword: 'contentSchema' },
  { keyword: 'if', isTest: true },
  { keyword: 'then' },
  { keyword: 'else' },
  { keyword: 'not', isTest: true },
];

export function compareSubschemas(walk: DocumentWalk, pair: SchemaPair): void {
  const [hadNoItems, hasNoItems] = [pair.oldShape, pair.nextShape].map((shape) =>
    keywordOf(shape, 'items') === false ? 'false' : undefined,
  );
  if (hadNoItems || hasNoItems) reportConstraint(walk, pair, 'items', hadNoItems, hasNoItems);
  else compareContents(walk, pair, 'items', EACH_ITEM);
  const [wasClosed, isClosed] = [pair.oldShape, pair.nextShape].map(forbidsOthers);
  const invitedOthers = declarerOf(pair.oldShape, 'additionalProperties') !== undefined;
  if (isClosed && !wasClosed && invitedOthers) reportConstraint(walk, pair, 'additionalProperties', undefined, 'false');
  else if (wasClosed !== isClosed) walk.report(isClosed ? 'object-closed' : 'object-opened', pair);
  else compareContents(walk, pair, 'additionalProperties', EACH_VALUE);

  for (const { keyword, step, isKeyed, isTest } of KEYWORDS) {
    const old = schemasUnder(pair.oldShape, keyword, isKeyed);
    const next = schemasUnder(pair.nextShape, keyword, isKeyed);
    if (!old && !next) continue;
    for (const detail of new Set([...(old?.keys() ?? []), ...(next?.keys() ?? [])])) {
      const [before, after] = [old?.get(detail), next?.get(detail)];
      if (before && after && !isTest) descend(walk, pair, [before], [after], step);
      else if (!before || !after || !allUnchanged(walk, [before], [after])) {
        reportConstraint(walk, pair, detail, sketch(before), sketch(after));
      }
    }
  }
}

export function forbidsOthers(shape: MergedSchema): boolean {
  return keywordOf(shape, 'additionalProperties') === false;
}

/** The items of a list or the values of a map. Where one side does not describe them, they can be anything. */
function compareContents(walk: DocumentWalk, pair: SchemaPair, keyword: string, step: string): void {
  const old = subschemas(pair.oldShape, keyword);
  const next = subschemas(pair.nextShape, keyword);
  if (old.length === 0 && next.length === 0) return;
  const container = step === EACH_ITEM ? 'array' : 'object';
  const orAnything = (nodes: DocumentNode[], { node, types, properties }: MergedSchema) => {
    const isUndescribed = nodes.length === 0 && types?.includes(container) && properties.size === 0;
    return isUndescribed ? [{ ...node, value: {} }] : nodes;
  };
  descend(walk, pair, orAnything(old, pair.oldShape), orAnything(next, pair.nextShape), step);
}

function descend(
  walk: DocumentWalk,
  { subject, site }: SchemaPair,
  old: DocumentNode[],
  next: DocumentNode[],
  step: string | undefined,
): void {
  visit(walk, old, next, step ? { ...subject, path: [...subject.path, step] } : subject, site);
}

/** By a name for messages, such as `prefixItems 0`. Before 2020-12, a tuple was a list under `items`. */
function schemasUnder(shape: MergedSchema, keyword: string, isKeyed = false): Map<string, DocumentNode> | undefined {
  const written = keyword === 'prefixItems' && Array.isArray(keywordOf(shape, 'items')) ? 'items' : keyword;
  const part = declarerOf(shape, written);
  if (!part) return undefined;
  if (isKeyed)
    return new Map(documentChildrenOf(childAt(part, written)).map((node) => [`${keyword} ${node.key}`, node]));
  const node = childAt(part, written) ?? (part.value[written] === false ? { ...part, value: { not: {} } } : undefined);
  return node && new Map([[keyword, node]]);
}

function sketch(node: DocumentNode | undefined): string | undefined {
  return node && truncate(JSON.stringify(node.value).replace('{"not":{}}', 'false'), 200);
}
