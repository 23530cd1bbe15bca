// Parameters, and the headers of responses.

import { folded } from '../../../text/names.ts';
import { lifecycleOf } from '../model/lifecycle.ts';
import { type HttpParameter, type HttpParameters, isNegotiation } from '../model/messages.ts';
import { keywordOf, subschemas } from '../model/shape.ts';
import { typesOf } from '../model/variants.ts';
import type { DocumentNode } from '../read/node.ts';
import type { DifferenceContext, DifferenceSubject } from './difference.ts';
import { compareLifecycles } from './lifecycle.ts';
import { Matching } from './matching.ts';
import { withObjectsSpread } from './spread.ts';
import { isScalar } from './values.ts';
import { visit } from './visit.ts';
import type { DocumentWalk } from './walk.ts';

export function compareHttpParameters(
  walk: DocumentWalk,
  context: DifferenceContext,
  old: HttpParameters,
  next: HttpParameters,
): void {
  const subjectOf = (parameter: HttpParameter): DifferenceSubject => {
    return { ...context.subject, in: parameter.in, path: [parameter.name], isText: true };
  };
  const matching = new Matching(...withObjectsSpread(walk, old, next))
    .by(([key]) => key)
    .by(([, { name }]) => folded(name));
  for (const [[oldKey, before], [nextKey, after]] of matching.pairs) {
    const here = { ...context, subject: subjectOf(before), old: before.node, next: after.node };
    if (oldKey === nextKey) compareKept(walk, here, before, after);
    else if (before.in !== 'path' && after.in !== 'path') {
      const replacement = { path: after.name, cardinality: 'one' } as const;
      walk.report('parameter-moved', here, { after: `the ${after.in} parameter \`${after.name}\``, replacement });
      if (after.required && after.name !== before.name) matching.next.add([nextKey, after]);
    }
  }
  // The path itself says which parameters it has, whether or not the author declared them.
  for (const [, parameter] of next.incomplete ? [] : matching.old) {
    if (next.unplaced?.includes(parameter.name)) continue;
    const facts = {
      subject: subjectOf(parameter),
      old: parameter.node,
      sunsetOn: lifecycleOf([parameter.node]).sunsetOn,
    };
    const rule = isNegotiation(parameter) ? 'negotiation-header-waived' : 'parameter-removed';
    if (parameter.in !== 'path') walk.report(rule, context, facts);
  }
  for (const [, parameter] of old.incomplete ? [] : matching.next) {
    if (old.unplaced?.includes(parameter.name)) continue;
    const usual = parameter.required ? 'required-parameter-added' : 'parameter-added';
    const rule = isNegotiation(parameter) ? 'negotiation-header-required' : usual;
    if (parameter.in !== 'path') walk.report(rule, context, { subject: subjectOf(parameter), next: parameter.node });
  }
}

function compareKept(walk: DocumentWalk, context: DifferenceContext, old: HttpParameter, next: HttpParameter): void {
  if (old.required !== next.required) {
    walk.report(next.required ? 'parameter-became-required' : 'parameter-became-optional', context);
  }
  compareLifecycles(walk, context, [old.node], [next.node]);
  if (old.node.value.allowEmptyValue === true && next.node.value.allowEmptyValue !== true) {
    walk.report('constraint-added', context, { detail: 'allowEmptyValue', after: 'false' });
  }
  if (!old.schema || !next.schema) return;

  const oldTypes = typesOf(walk.old, walk.old.of([old.schema]));
  const nextTypes = typesOf(walk.next, walk.next.of([next.schema]));
  const wasScalar = oldTypes?.every(isScalar) ?? true;
  if (old.style !== next.style && !wasScalar && String(oldTypes) === String(nextTypes)) {
    walk.report('parameter-style-changed', context, { before: old.style, after: next.style });
  }
  const becameList = wasScalar && String(nextTypes) === 'array' && context.subject.direction === 'request';
  visit(
    walk,
    [old.schema],
    (becameList && loneItemOf(walk, next.schema)) || [next.schema],
    context.subject,
    context.site,
  );
}

/** A list of one is written just as its item is, so a scalar that fits the items is still accepted. */
function loneItemOf(walk: DocumentWalk, list: DocumentNode): DocumentNode[] | undefined {
  const shape = walk.next.of([list]);
  const items = subschemas(shape, 'items');
  return items.length === 0 || Number(keywordOf(shape, 'minItems')) > 1 ? undefined : items;
}
