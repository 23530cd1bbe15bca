// A named schema can lose a property without the walk meeting both its versions: it changed its type, or each
// document uses it in a different operation. Code written against the name still breaks.

import { type Direction, RULES } from '../../rules/table.ts';
import { type Endpoint, operationsOf, webhookEndpointsOf } from '../model/endpoints.ts';
import { heirsOf } from '../model/variants.ts';
import type { OpenApiDocument } from '../read/document.ts';
import { resolve } from '../read/document.ts';
import { childAt, type DocumentNode, type DocumentObject, isDocumentObject, NAME_MAPS } from '../read/node.ts';
import { isProse } from '../read/survey.ts';
import { travels } from './moves.ts';
import { offers } from './properties.ts';
import type { DocumentWalk } from './walk.ts';

export function compareUnpaired(walk: DocumentWalk): void {
  const reported = new Set<string>();
  for (const { subject, rule } of walk.differences) {
    if (['removed', 'moved'].includes(RULES[rule].action))
      for (const owner of subject.owners ?? []) reported.add(`${owner} ${subject.path}`);
  }
  // Generated names, such as `Response3`, pass from one schema to another and mean nothing.
  const crossed = walk.pairs.filter(({ oldShape, nextShape }) => oldShape.name !== nextShape.name);
  const [given, taken] = [
    new Set(crossed.map((pair) => pair.oldShape.name)),
    new Set(crossed.map((pair) => pair.nextShape.name)),
  ];
  const usage = new Map<Direction, Set<DocumentObject>[]>();
  const isUsed = (direction: Direction, old: DocumentNode, next: DocumentNode) => {
    const used = usage.get(direction) ?? [walk.old, walk.next].map(({ document }) => schemasUsed(document, direction));
    usage.set(direction, used);
    return used[0]?.has(old.value) && used[1]?.has(next.value);
  };

  for (const [owner, old] of walk.old.document.schemas.byName) {
    const next = walk.next.document.schemas.byName.get(owner);
    if (!next || !walk.old.document.schemas.declared.has(owner) || walk.unchanged(old, next)) continue;
    if (walk.next.of([next]).incomplete || (given.has(owner) && taken.has(owner))) continue;
    for (const [name, declarations] of walk.old.of([old]).properties) {
      // A property that passes from a base schema to its heirs stays on the wire.
      const keepers = [owner, ...heirsOf(walk.old, owner)].flatMap((keeper) => walk.next.named(keeper) ?? []);
      if (reported.has(`${owner} ${name}`) || keepers.some((keeper) => offers(walk.next, keeper, name))) continue;
      for (const direction of ['request', 'response'] as const) {
        if (!travels(walk.old, declarations, direction) || !isUsed(direction, old, next)) continue;
        const subject = { direction, owners: [owner], path: [name] };
        walk.report('property-undocumented', { subject, site: { parents: [] }, old: declarations[0] ?? old, next });
      }
    }
  }
}

/** Every object that some message in this direction holds or refers to. */
function schemasUsed(document: OpenApiDocument, direction: Direction): Set<DocumentObject> {
  const messagesOf = ({ kind, node, item }: Endpoint) =>
    (kind === 'operation') === (direction === 'request')
      ? [childAt(item, 'parameters'), childAt(node, 'parameters'), childAt(node, 'requestBody')]
      : [resolve(document, childAt(node, 'responses'))];
  const pending = [...operationsOf(document), ...webhookEndpointsOf(document)].flatMap(messagesOf);
  const used = new Set<DocumentObject>();
  const follow = (from: DocumentNode, value: DocumentObject, isNameMap = false) => {
    for (const key in value) {
      if (!isNameMap && isProse(key)) continue;
      const inner = value[key];
      if (key === '$ref' && typeof inner === 'string') pending.push(document.follow(from, inner));
      else if (isDocumentObject(inner)) follow(from, inner, NAME_MAPS.has(key));
    }
  };
  for (const node of pending) {
    if (!node || used.has(node.value)) continue;
    used.add(node.value);
    follow(node, node.value);
  }
  return used;
}
