// Whether reading a member is a site.
import { isObject } from '../../diff/graph/resolve.ts';
import { semanticsOf } from '../../languages/languages.ts';
import type { SiteKind } from '../../languages/places.ts';
import type { Change } from '../../schema/changespec.ts';
import { folded } from '../../text/names.ts';
import type { Facts } from '../values/facts.ts';
import type { Doubt, Observation, ReadSite, SiteHit } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import type { Constant } from '../values/values.ts';
import type { Api } from './api.ts';
import { effectOf, holdersOf, isReceived, spells } from './changes.ts';
import { typedPayload } from './event-shapes.ts';
import { replaces } from './replacements.ts';
import { memberIn, ofKind, type Shape, type Typed } from './shape.ts';
import { removedModule, removedSymbol } from './symbols.ts';

export function observeRead(api: Api, trail: Trail, name: string, site: ReadSite, into: Observation): void {
  const isOfRemoved = () =>
    site.style === 'import' ||
    trail.names().some((step) => api.changes.named(step).some(({ target }) => target.kind === 'symbol'));
  // Most reads end here, untyped, which is what makes another spec cheap.
  if (api.changes.named(name).length === 0 && !isOfRemoved()) return;
  const shapes = api.shapes.of(trail, site.facts);
  if (shapes.length === 0) return;
  const found = (change: Change, kind: SiteKind, more?: Partial<SiteHit>) => {
    const { at, expression, object, facts, throws } = site;
    if (api.appliesIn(at.file, change))
      into.findings.push({ api, change, kind, trail, at, expression, object, facts, throws, ...more });
  };

  const [sdk] = ofKind('sdk', shapes);
  const module =
    sdk && site.style === 'import' ? removedModule(api, [sdk.module, ...sdk.path, name].join('.')) : undefined;
  const symbol =
    removedSymbol(api, shapes, name) ??
    module ??
    (site.whole === site.expression
      ? ofKind('gone', shapes).find(({ isInstance }) => !isInstance)
      : ofKind('gone', shapes)[0]
    )?.change;
  if (symbol && !(sdk?.isGuess && site.whole === site.expression)) {
    found(symbol, site.style === 'import' || (site.style === 'destructured' && !trail.parent) ? 'import' : 'call', {
      expression: site.whole,
      trail: trail.member(name),
    });
    return;
  }
  for (const { change, isEnvelope } of ofKind('result', shapes)) {
    // Python's older SDKs give dictionaries, and their successors objects with the same attributes.
    const isByKey = semanticsOf(site.at.file)?.keysDifferFromAttributes && site.style !== 'attribute';
    if (isEnvelope || isByKey) found(change, 'result-read');
  }

  const changes = api.changes
    .named(name)
    .filter(
      (change) =>
        isReceived(change) && spells(name, change.target.name, change) && /gone|retyped/.test(effectOf(change) ?? ''),
    );
  if (
    changes.length === 0 ||
    site.style === 'import' ||
    (/^[A-Z]/.test(name) && changes.every(({ target }) => target.name !== name))
  )
    return;
  const holders = ofKind('typed', shapes);
  if (ofKind('payload', shapes).length > 0)
    holders.push(...unguardedHolders(api, shapes, name, changes, site, into.doubts));
  for (const change of changes) {
    const holder = holders.find((shape) => api.changes.at(shape).includes(change));
    const kind = site.style === 'destructured' ? 'destructured-read' : 'read';
    if (holder) found(change, kind, { owner: holder.owner, migrated: replaces(api, site.facts.absent, change) });
  }
}

/** With no guard and no cast, a read is a site only if every event that has the member loses it. */
function unguardedHolders(
  api: Api,
  shapes: Shape[],
  name: string,
  changes: Change[],
  site: ReadSite,
  doubts: Doubt[],
): Typed[] {
  if (ofKind('payload', shapes).some(({ isGuarded }) => isGuarded)) return [];
  const payloads = api.events.allowed(site.facts).flatMap((event) => typedPayload(api, event));
  const having = payloads.filter(({ type }) => isObject(type) && memberIn(type, name));
  const losing = having.filter((shape) => api.changes.at(shape).some((change) => changes.includes(change)));
  if (losing.length > 0 && losing.length === having.length) return losing;
  if (losing.length > 0 || payloads.length === 0) {
    const message = `\`${name}\` is read from a webhook's payload, and no guard tells which event it belongs to.`;
    const lost = changes.filter(
      (change) => payloads.length === 0 || losing.some((shape) => api.changes.at(shape).includes(change)),
    );
    for (const { id } of lost)
      doubts.push({ kind: 'untraced', at: site.at, message, specIds: [api.spec.id], changeId: id });
  }
  return [];
}

export function observeDynamicRead(api: Api, trail: Trail, site: ReadSite, into: Observation): void {
  const holder = ofKind('typed', api.shapes.of(trail, site.facts)).find(
    (shape) => isObject(shape.type) && api.changes.at(shape).some(isReceived),
  );
  if (!holder) return;
  const message = `A member of ${holder.owner} is chosen at run time.`;
  into.doubts.push({ kind: 'dynamic-member', at: site.at, message, specIds: [api.spec.id] });
}

/** A test for a value that no longer arrives, or for an event that is no longer sent. */
export function observeComparison(
  api: Api,
  trail: Trail,
  text: Constant,
  facts: Facts,
  isGuard: boolean,
  into: Observation,
): void {
  const use = { api, trail, facts, at: text.at, expression: text.at.span };
  const value = String(text.value);
  if (isGuard) {
    const change = api.changes.all.find(
      ({ target }) => target.kind === 'webhook' && (target.path ?? target.name) === value,
    );
    if (change) into.findings.push({ ...use, change, kind: 'event' });
  }
  for (const change of api.changes.named(value)) {
    const holders = trail.parent ? ofKind('typed', api.shapes.of(trail.parent, facts)) : [];
    const { kind, name, member = '', direction } = change.target;
    if (kind !== 'value' || name !== value || direction === 'request' || folded(member) !== folded(trail.name ?? ''))
      continue;
    const isEventType = isGuard && holdersOf(change).some((owner) => api.events.isEnvelope(owner));
    const holder = holders.find((shape) => api.changes.at(shape).includes(change));
    if (holder || isEventType)
      into.findings.push({ ...use, change, kind: holder ? 'value' : 'event', owner: holder?.owner });
  }
}
