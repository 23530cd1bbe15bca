// The two ends of every way that the walk cannot follow: where a provider's value is handed to code that is not read,
// and where a changed name is used. `scan/doubt/` decides which of them belong together.

import type { Span } from '../../languages/places.ts';
import type { CodeUse } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { type Arguments, type Constant, held, joinAll, only, type Value, valuesOf } from '../values/values.ts';
import type { Call } from './calls.ts';
import { type Frame, locate } from './frame.ts';
import { settingsOf } from './text.ts';

/** A path, and not a URL or a media type. */
const PATH = /^(?!\{\}|application\/|text\/)[\w.-]*\/\S+$/;
const HOST = /^[\w-]+(?:\.[\w-]+)+$/;

/** Notes a read of `name` from `object`, or with a `member`, a comparison of that member with the text `name`. */
export function noteMention(frame: Frame, name: string, object: Value, use: CodeUse, member?: string): void {
  if (frame.program.contracts.isNamed(name)) frame.activation.mentions.push({ ...use, name, from: object, member });
}

/**
 * Notes a call of a package that is given something of a provider's: a value, a client or a URL. `responses` are
 * what it gives if it was understood as an HTTP request.
 */
export function noteHandover({ frame, node }: Call, given: Arguments, result: Trail, responses: Trail[]): void {
  const { program, facts } = frame;
  const { parent: to = result } = result;
  const values = valuesOf(given);
  const urls = urlsOf(frame, to, values);
  // A method that the provider's object is not known to have may give that object back, as `toObject()` does.
  const receiver =
    to.parent && program.contracts.isData(to.parent) && !program.contracts.carries(result)
      ? [to.parent]
      : wrappedBy(frame, to, values);
  if (urls.length + receiver.length === 0 && !values.some((value) => program.matters(value, false))) return;
  for (const outcome of urls.length > 0 ? [result, ...responses] : []) outcome.urls = urls;
  const [at, isRequest] = [locate(frame, node), responses.length > 0];
  frame.activation.handovers.push({ to, result, given, receiver, urls, isRequest, at, target: node.callee, facts });
}

/** Where a changed name is given to a method, what its object was made from: `DataFrame(orders).groupby('status')`. */
function wrappedBy({ program }: Frame, method: Trail, values: Value[]): Value {
  const earlier = method.lineage().flatMap(({ step }) => (step.kind === 'call' ? valuesOf(step.given) : []));
  const isNamed = ({ value }: Constant) => typeof value === 'string' && program.contracts.isNamed(value);
  if (earlier.length === 0 || !held('constant', values).some(isNamed)) return [];
  return held('trail', earlier).filter((trail) => program.contracts.isData(trail) && program.matters([trail]));
}

/** Notes that a provider's value is assigned to a member of an object that the application did not build. */
export function noteStore(frame: Frame, target: Span, to: Trail | undefined, value: Value): void {
  if (!frame.program.matters(value, false)) return;
  const [at, { facts }] = [locate(frame, target), frame];
  frame.activation.handovers.push({ to, given: { positional: [value] }, receiver: [], urls: [], at, target, facts });
}

/** The provider's URLs that a call is given, or else those of the calls before it, and its own paths under them. */
function urlsOf({ program, module }: Frame, callee: Trail, values: Value[]): Constant[] {
  if (values.length === 0) return [];
  const isHost = ({ value }: Constant) => HOST.test(`${value}`) && program.contracts.isNotable(`https://${value}`);
  const texts = held('constant', values)
    .map((text) => (isHost(text) ? { ...text, value: `https://${text.value}` } : text))
    .filter(({ value }) => typeof value === 'string' && value.includes('/'));
  const isProviders = (url: Constant) =>
    /^(?:https?:\/|\{\})\//.test(String(url.value)) &&
    program.contracts.serving(String(url.value), program.repository.text(module.file), settingsOf([url])).length > 0;
  const own = texts.filter(isProviders);
  const urls = own.length > 0 ? own : (callee.lineage().findLast((step) => step.urls)?.urls ?? []);
  const base = String(urls[0]?.value).replace(/\/$/, '');
  const paths = urls.length > 0 ? texts.filter(({ value }) => PATH.test(String(value))) : [];
  return [...urls, ...paths.map((path) => ({ ...path, value: `${base}/${String(path.value).replace(/^\//, '')}` }))];
}

/** Doubts the changed fields that an SDK's argument was made from, as in `client.create(merge(base, { coupon }))`. */
export function doubtRemadeArguments(frame: Frame, given: Arguments, result: Trail, use: CodeUse): void {
  const positional = given.positional.map(ingredientsOf);
  const keywords = ingredientsOf(joinAll(only('struct', given.keywords).map(({ spreads }) => spreads)));
  if (keywords.length === 0 && positional.every(({ length }) => length === 0)) return;
  for (const { api, change, at } of frame.program.contracts.call(result, { positional, keywords }, use, {}).findings) {
    if (at === use.at) continue;
    const message = `\`${change.target.name}\` may be sent to the provider through a function that is not read.`;
    frame.activation.doubts.push({ kind: 'untraced', at, message, specIds: [api.spec.id], changeId: change.id });
  }
}

function ingredientsOf(value: Value): Value {
  const spread = only('struct', value).flatMap(({ spreads }) => spreads);
  const made = only('trail', [...value, ...spread]).flatMap(({ step }) =>
    step.kind === 'call' ? valuesOf(step.given) : [],
  );
  return only('struct', joinAll(made)).filter(({ self, isModule }) => !self && !isModule);
}
