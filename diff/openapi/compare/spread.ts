// An object in a query is sent as its members, so it is the same as a parameter for each of them.
import type { HttpParameter, HttpParameters } from '../model/messages.ts';
import type { MergedSchemas } from '../model/shape.ts';
import type { DocumentWalk } from './walk.ts';

type KeyedParameter = [key: string, parameter: HttpParameter];

/** Both lists, with an object replaced by its members where the other list has any of them in another way. */
export function withObjectsSpread(
  walk: DocumentWalk,
  old: HttpParameters,
  next: HttpParameters,
): [old: KeyedParameter[], next: KeyedParameter[]] {
  const [before, after] = [withMembers(walk.old, old, next), withMembers(walk.next, next, old)];
  const spread = (own: typeof before, others: typeof before) => {
    const keys = new Set(others.flatMap(({ whole, members }) => [whole, ...members].map(([key]) => key)));
    return own.flatMap(({ whole, members }) => (members.some(([key]) => keys.has(key)) ? members : [whole]));
  };
  return [spread(before, after), spread(after, before)];
}

function withMembers(shapes: MergedSchemas, own: HttpParameters, other: HttpParameters) {
  return [...own.byKey].map((whole) => ({
    whole,
    members: other.byKey.has(whole[0]) ? [] : membersSentFor(shapes, whole[1]),
  }));
}

function membersSentFor(shapes: MergedSchemas, parameter: HttpParameter): KeyedParameter[] {
  const { schema, style, node: declaration } = parameter;
  const isDeep = style === 'deepObject';
  // With `content`, the object is one JSON text.
  if (!schema || declaration.value.content || !(isDeep || style === 'form, exploded')) return [];
  const { properties, required } = shapes.of([schema]);
  return [...properties].flatMap(([member, [node]]): KeyedParameter[] => {
    if (!node) return [];
    const name = isDeep ? `${parameter.name}[${member}]` : member;
    const isRequired = parameter.required && required.has(member);
    const sent = { name, in: parameter.in, node, schema: node, required: isRequired, style: 'form, exploded' };
    return [[`${parameter.in} ${name}`, sent]];
  });
}
