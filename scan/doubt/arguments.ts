// Changed names that are handed to a package along with a provider's value or URL, as keys or as text.

import { own } from '../../diff/graph/resolve.ts';
import { escapePattern } from '../../languages/code-text.ts';
import type { Change } from '../../schema/changespec.ts';
import type { Api } from '../contract/api.ts';
import { effectOf, isField } from '../contract/changes.ts';
import type { Contracts } from '../contract/contracts.ts';
import { bodyOf } from '../contract/shape.ts';
import type { Handover } from '../values/activation.ts';
import type { Doubt } from '../values/finding.ts';
import { contentOf, held, type Location, layersOf, only, type Value, valuesOf } from '../values/values.ts';
import { operationsAt } from './contents.ts';
import { type Exit, isBaseOnly, urlsFor } from './exits.ts';
import { isCommon } from './own-names.ts';

const MAX_NESTING = 3;

export function doubtsInArguments({ apis }: Contracts, exit: Exit): Doubt[] {
  const { handover, label } = exit;
  if (!handover?.result || label === undefined || handover.isRequest) return [];
  return [...namedFields(exit, handover), ...apis.flatMap((api) => sentThrough(api, handover, label))];
}

function doubt(api: Api, change: Change, at: Location, message: string): Doubt[] {
  if (!api.appliesIn(at.file, change)) return [];
  return [{ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id }];
}

/** As in `pick(order, ['total'])`, `<Table rows={orders} columns={['total']} />` or `render('{{ total }}', order)`. */
function namedFields({ contents, label }: Exit, { given, receiver }: Handover): Doubt[] {
  // A text that comes before everything else is a key or a topic.
  const [first, ...rest] = valuesOf(given);
  const later = held('constant', receiver.length > 0 || only('constant', first).length === 0 ? valuesOf(given) : rest);
  const texts = held('constant', valuesOf(given)).filter(({ value }) => typeof value === 'string');
  return contents.flatMap(({ api, change, isLoose }) => {
    const name = change.target.name ?? '';
    if (isLoose || change.target.kind !== 'property') return [];
    const naming = texts.filter((text) => {
      const value = String(text.value);
      if (!value.includes(name)) return false;
      const word = escapePattern(name);
      if (new RegExp(`[{%][^{}]*(?<![\\w-])${word}\\b[^{}]*[}%]`).test(value)) return true;
      if (isCommon(name)) return value === name && later.includes(text);
      return new RegExp(`^(?:\\S*[.,])?${word}(?:[.,[]\\S*)?$`).test(value);
    });
    const message = `\`${name}\` is named to \`${label}\`, which is also given an object that has changed.`;
    return naming.flatMap(({ at }) => doubt(api, change, at, message));
  });
}

/** A client that is not known is given the provider's URL, and an operation or a field that has changed. */
function sentThrough(api: Api, handover: Handover, label: string): Doubt[] {
  const urls = urlsFor(api, handover);
  const operations = operationsAt(api, urls);
  const changes = isBaseOnly(api, urls)
    ? api.changes.all.filter(({ target }) => !isCommon(target.name ?? ''))
    : operations.flatMap((key) => [
        ...api.changes.of(key),
        ...bodyOf(api, own(api.graph.operations, key)?.request ?? 'unknown', key).flatMap((body) =>
          api.changes.at(body),
        ),
      ]);
  const keys = valuesOf(handover.given).flatMap((value) => keysOf(value, 0));
  const written = handover.urls.filter(({ at }) =>
    held('constant', valuesOf(handover.given)).some((text) => text.at === at),
  );
  const through = `through \`${label}\`, which is not a known HTTP client`;
  return changes.flatMap((change) => {
    const { kind, name = '', direction } = change.target;
    if (direction === 'response' || change.layer === 'sdk') return [];
    const message = `${kind === 'operation' ? 'An operation that is gone may be called' : `\`${name}\` may be sent`} ${through}.`;
    if (kind === 'operation')
      return effectOf(change) === 'gone' && operations.length > 0
        ? written.slice(-1).flatMap(({ at }) => doubt(api, change, at, message))
        : [];
    if (effectOf(change) === 'required') {
      const isMissing =
        isField(change) && keys.length > 0 && operations.length > 0 && !keys.some(([key]) => key === name);
      return isMissing
        ? doubt(api, change, handover.at, `\`${name}\` is now required, and is not seen to be sent ${through}.`)
        : [];
    }
    const places =
      kind === 'value'
        ? held('constant', valuesOf(handover.given))
            .filter(({ value }) => value === name)
            .map(({ at }) => at)
        : [
            ...keys.flatMap(([key, at]) => (key === name ? at : [])),
            ...written
              .filter(({ value }) =>
                String(value)
                  .split(/[?&]/)
                  .some((part) => part.startsWith(`${name}=`)),
              )
              .map(({ at }) => at),
          ];
    return places.flatMap((at) => doubt(api, change, at, message));
  });
}

function keysOf(value: Value, depth: number): [name: string, at: Location][] {
  const structs = depth > MAX_NESTING ? [] : only('struct', value).filter(({ self, isModule }) => !self && !isModule);
  return structs
    .flatMap(layersOf)
    .flatMap(({ fields }) => [...fields])
    .flatMap(([name, cell]) => [
      ...(cell.key ? [[name, cell.key] as [string, Location]] : []),
      ...keysOf(contentOf(cell), depth + 1),
    ]);
}
