// A repaired request must differ from the old one by the change and by nothing else. Both are put in one spelling.

import type { Effect, Json } from '../languages/protocol.ts';
import type { Change } from '../schema/changespec.ts';
import { folded } from '../text/names.ts';
import { urlBeforeMove } from '../verify/payloads/moved.ts';
import { sentFieldsOf } from '../verify/payloads/requests.ts';
import { stepsOf } from '../verify/payloads/targets.ts';

/** The changes that the provider asks requests to follow. */
export function respellings(changes: Change[]): Change[] {
  return changes.filter(
    ({ target: { kind, direction }, replacement }) =>
      replacement &&
      direction !== 'response' &&
      (/^(value|parameter|operation)$/.test(kind) || direction === 'request'),
  );
}

/** Paths are in lower case with no separators, as an SDK and its wire may spell a name differently. */
const foldedPath = (steps: string[]) => `.${steps.map(folded).join('.')}.`;

function inOldNames(path: string, changes: Change[]): string {
  return changes.reduce((spelled, { target: { kind, name = '' }, replacement }) => {
    return kind === 'value' || kind === 'operation'
      ? spelled
      : spelled.replace(foldedPath(stepsOf(replacement?.path ?? '')), () => foldedPath([name]));
  }, path);
}

function inOldValues(value: Json, changes: Change[]): Json {
  return (
    changes.find(({ target, replacement }) => target.kind === 'value' && replacement?.path === value)?.target.name ??
    value
  );
}

export function respelled<Happened extends Effect>(effect: Happened, changes: Change[]): Happened {
  if (effect.kind !== 'http' || changes.length === 0) return effect;
  const fields = new Map<string, Json[]>();
  for (const { path, value } of sentFieldsOf({
    method: '',
    url: 'about:',
    headers: {},
    body: JSON.stringify(effect.arguments),
  })) {
    const key = inOldNames(foldedPath(path), changes).slice(1, -1);
    fields.set(key, [...(fields.get(key) ?? []), inOldValues(value, changes)]);
  }
  const [method = '', url = ''] = effect.name.split(' ');
  const request = URL.canParse(url) ? `${method} ${urlBeforeMove(changes, { method, url })}` : effect.name;
  const name = request.replace(/[^/:]+/g, (segment) => String(inOldValues(segment, changes)));
  return { ...effect, name, arguments: [Object.fromEntries(fields)] };
}
