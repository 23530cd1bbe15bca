// A spec that was written by hand cites no types, and may name an owner in its own way. The types at hand are made to
// agree with it, and where there are none, they are sketched from what the application reads.
import { objectsOf, own } from '../../diff/graph/resolve.ts';
import type { Outline } from '../../scan/outline/outline.ts';
import { NameUses, RESPONSE_BODY } from '../../scan/outline/reads.ts';
import type { Change } from '../../schema/changespec.ts';
import type { ObjectType, TypeGraph, TypeRef } from '../../schema/type-graph.ts';
import { foldedSingular, nounOf, snakeCase } from '../../text/names.ts';
import type { Contract } from './contract.ts';
import { operationFor } from './routes.ts';
import { stepsOf } from './targets.ts';

/** A member that the code reads from the provider. */
export interface MemberRead {
  change: Change;
  /** The last name of what it is read from. */
  holder?: string;
  /** The request that it answers, as in `GET /v1/orders/{}`. */
  operation?: string;
}

const MOST_DEPTH = 5;
const DATE_PARSERS = ['Date', 'Date.parse', 'fromisoformat', 'parseISO'];
const WRAPPER = /^(data|object|results?|payload|resource|items|records)$/;

function scalarFor(name: string, code: NameUses): TypeRef {
  const words = snakeCase(name);
  if (/^(is|has|can)_|^(ok|success|paid|active|enabled)$/.test(words)) return 'boolean';
  const { isScaled, passedTo } = code.of(name);
  const isComputed = isScaled || passedTo.has('fromtimestamp') || passedTo.has('utcfromtimestamp');
  return isComputed || /(^|_)(amount|total|count|quantity|price|cost|cents|balance)$/.test(words)
    ? 'number'
    : 'unknown';
}

function formatFor(name: string, code: NameUses): string | undefined {
  const isParsed = DATE_PARSERS.some((parser) => code.of(name).passedTo.has(parser));
  return isParsed && scalarFor(name, code) !== 'number' ? 'date-time' : undefined;
}

/** The types that a change may mean: by name, by noun, or as the answer to its operation. */
function holdersIn(graph: TypeGraph, { target: { owners = [], method, path, name = '' } }: Change): ObjectType[] {
  const objects = (type: TypeRef) => objectsOf(graph, type).map((object) => object.type);
  const named = objects({ union: owners.filter((owner) => own(graph.types, owner)).map((ref) => ({ ref })) });
  if (named.length > 0) return named;
  const operation = method && path && operationFor(Object.keys(graph.operations), { method, url: `x:${path}` });
  const alike = Object.keys(graph.types).filter((type) => owners.some((owner) => nounOf(owner) === nounOf(type)));
  const answer = own(graph.operations, operation ?? '')?.response ?? [];
  const found = objects({ union: [alike.map((ref) => ({ ref })), answer].flat() });
  return owners.length === 0 ? found : found.filter(({ members }) => own(members, name));
}

function sketched(uses: MemberRead[], code: NameUses): Pick<TypeGraph, 'types' | 'operations'> {
  const reads = (name: string) => code.of(name);
  const targets = uses.map(({ change }) => change.target);
  const owners = [...new Set(targets.flatMap(({ owners = [] }) => owners))];
  const names = targets.map(({ name = '' }) => name);
  const newNames = uses.flatMap(({ change }) => stepsOf(change.replacement?.path ?? '').slice(-1));
  const held = [...names, ...uses.flatMap(({ holder = '' }) => [...reads(holder).members])];
  const objectOf = (members: string[], parents: string[]): ObjectType => {
    const kept = members.filter(
      (name) => !parents.includes(name) && (names.includes(name) || !newNames.includes(name)),
    );
    const entries = kept.map((name) => [
      name,
      { type: typeOf(name, parents), optional: true, format: formatFor(name, code) },
    ]);
    return { members: Object.fromEntries(entries), extends: owners };
  };
  const typeOf = (name: string, parents: string[]): TypeRef => {
    const { members, isList } = reads(name);
    const mayHold =
      WRAPPER.test(name) || owners.some((owner) => foldedSingular(name) === foldedSingular(nounOf(owner)));
    const inner = parents.length < MOST_DEPTH ? [...members, ...(mayHold ? held : [])] : [];
    const type = inner.length > 0 ? objectOf(inner, [...parents, name]) : scalarFor(name, code);
    return isList ? { array: type } : type;
  };
  // A client that parses the body itself gives it as `data`.
  const parsed = reads(RESPONSE_BODY);
  const body = parsed.members.size > 0 || parsed.isList ? parsed : reads('data');
  const roots = ['body', 'event', 'payload', 'result'].flatMap((name) => [...reads(name).members]);
  const root = objectOf(['id', ...held, ...body.members, ...roots], []);
  const answer = (operation: string) => (body.isList && /^GET .*[^}]$/.test(operation) ? { array: root } : root);
  return {
    types: Object.fromEntries((owners.length > 0 ? owners : ['']).map((owner) => [owner, root])),
    operations: Object.fromEntries(
      uses.flatMap(({ operation }) => (operation ? [[operation, { response: answer(operation) }]] : [])),
    ),
  };
}

/** `files` are those through which the provider's values pass. */
export function completed(contract: Contract, uses: MemberRead[], files: Outline[]): Contract {
  if (contract.next || uses.length === 0) return contract;
  const code = new NameUses(files);
  const old = structuredClone(contract.old);
  const untyped = uses.filter(({ change }) => {
    const { owners = [], name = '', within = [] } = change.target;
    const holders = holdersIn(old, change);
    for (const holder of holders) {
      holder.extends = [...new Set([...(holder.extends ?? []), ...owners])];
      // The repository's SDK may be past the change.
      if (within.length === 0 && owners.length > 0 && !own(holder.members, name))
        holder.members = { ...holder.members, [name]: { type: scalarFor(name, code) } };
    }
    return holders.length === 0;
  });
  if (untyped.length === 0) return { ...contract, old };
  const { types, operations } = sketched(untyped, code);
  return {
    ...contract,
    old: { ...old, types: { ...types, ...old.types }, operations: { ...operations, ...old.operations } },
    sketch: Object.values(types)[0],
    uncertain: [
      ...contract.uncertain,
      'No types describe what changed, so payloads were shaped by what the code reads.',
    ],
  };
}
