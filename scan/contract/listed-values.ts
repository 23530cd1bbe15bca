// Texts that an SDK's call lists for a parameter, such as the names of its events, and that it no longer lists.
import { objectsOf, own, variantsOf } from '../../diff/graph/resolve.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Signature, TypeRef } from '../../schema/type-graph.ts';
import { type Arguments, contentOf, joinAll, type Location, layersOf, only, type Value } from '../values/values.ts';
import type { Api } from './api.ts';
import type { Position } from './changes.ts';

const MAX_NESTING = 4;

interface Unlisted {
  change: Change;
  at: Location;
}

function unlistedIn(value: Value, changes: Change[]): Unlisted[] {
  return only('constant', value).flatMap(({ value, at }) =>
    changes
      .filter(({ target }) => target.kind === 'value' && target.direction !== 'response' && target.name === value)
      .map((change) => ({ change, at })),
  );
}

/** A named union that is used in several places is itself the owner of its values. */
function ofNamedUnions(api: Api, value: Value, type: TypeRef, depth: number): Unlisted[] {
  if (value.length === 0 || depth > MAX_NESTING) return [];
  const variants = variantsOf(api.graph, type);
  const unions = new Set(variants.flatMap(({ listedIn }) => listedIn ?? []));
  const changes = [...unions].flatMap((union) => api.changes.of(union)).filter(({ target }) => !target.member);
  const items = joinAll(only('list', value).flatMap((list) => list.items));
  const itemTypes = variants.flatMap(({ type }) => (typeof type === 'object' && 'array' in type ? [type.array] : []));
  const fields = only('struct', value)
    .flatMap(layersOf)
    .flatMap((layer) => [...layer.fields]);
  const objects = fields.length > 0 ? objectsOf(api.graph, type) : [];
  return [
    ...unlistedIn(value, changes),
    ...(itemTypes.length > 0 ? ofNamedUnions(api, items, { union: itemTypes }, depth + 1) : []),
    ...fields.flatMap(([name, cell]) => {
      const union = objects.flatMap(({ type }) => own(type.members, name)?.type ?? []);
      return union.length > 0 ? ofNamedUnions(api, contentOf(cell), { union }, depth + 1) : [];
    }),
  ];
}

/** `methods` are the places of the method that is called. */
export function unlistedArguments(
  api: Api,
  signatures: Signature[],
  methods: Position[],
  given: Arguments,
): Unlisted[] {
  const ofMethod = methods.flatMap((method) => api.changes.at(method));
  return given.positional.flatMap((value, index) => {
    const parameters = signatures.flatMap(({ parameters }) => parameters[index] ?? []);
    const changes = ofMethod.filter(({ target }) => parameters.some(({ name }) => name === target.member));
    const union = parameters.map(({ type }) => type);
    return [...unlistedIn(value, changes), ...ofNamedUnions(api, value, { union }, 0)];
  });
}
