// Schemas of zod and its kin, which reject an object that lacks one of their keys though no code reads it.

import type { Trail } from '../values/trail.ts';
import { contentOf, only } from '../values/values.ts';
import type { Frame } from './frame.ts';

const MAX_NESTING = 4;
const LENIENT = /^(optional|nullish|partial|catch|any|unknown)$/;
/** These leave out some of the keys that were given before them. */
const SELECTING = /^(pick|omit)$/;

/** Notes each changed field of `subject` that `schema` insists on. */
export function doubtSchema(frame: Frame, schema: Trail, subject: Trail, depth = 0): void {
  if (depth > MAX_NESTING || isLenient(schema) || schema.names().some((name) => SELECTING.test(name))) return;
  for (const { step, parent } of schema.lineage()) {
    const given = step.kind === 'call' ? step.given.positional[0] : undefined;
    for (const item of parent?.name === 'array' ? only('trail', given) : [])
      doubtSchema(frame, item, subject.element(), depth + 1);
    if (!/^(\w*[oO]bject|extend)$/.test(parent?.name ?? '')) continue;
    for (const [name, cell] of only('struct', given).flatMap(({ fields }) => [...fields])) {
      const [at, parts] = [cell.key, only('trail', contentOf(cell))];
      if (!at || parts.some(isLenient)) continue;
      const site = { at, expression: at.span, whole: at.span, style: 'get' as const, throws: true, facts: frame.facts };
      const specIds = frame.program.contracts.read(subject, name, site).findings.map(({ api }) => api.spec.id);
      const message = `A schema requires \`${name}\` of a changed object, and may reject the new form.`;
      if (specIds.length > 0) frame.activation.doubts.push({ kind: 'untraced', at, message, specIds });
      for (const part of parts) doubtSchema(frame, part, subject.member(name), depth + 1);
    }
  }
}

function isLenient(schema: Trail): boolean {
  return schema.lineage().some(({ name = '', depth }) => LENIENT.test(name) || (name === 'default' && depth > 1));
}
