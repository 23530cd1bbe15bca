// Calls into code that is not analysed: a provider's SDK, an HTTP client, a framework, any other package.

import type { CodeUse } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import { type Closure, fieldOf, held, join, joinAll, only, textsOf, type Value, valuesOf } from '../values/values.ts';
import { activate, assume } from './activations.ts';
import { type Call, callBack } from './calls.ts';
import { settledRequest } from './deferred.ts';
import { report } from './findings.ts';
import { type Frame, locate } from './frame.ts';
import { doubtRemadeArguments, noteHandover } from './handovers.ts';
import { continuedRequest, requestsOf } from './http.ts';
import { elementsOf } from './members.ts';
import { registerFor } from './objects.ts';
import { sinkKindOf } from './sinks.ts';
import { checkHandler, validatedBy } from './validators.ts';

export function callOutside(call: Call, callee: Trail): Value {
  const { frame, node } = call;
  const { contracts, roots } = frame.program;
  const continued = continuedRequest(callee);
  if (continued) return [continued];
  const isSdk = contracts.isSdk(callee);
  const [positional, keywords] = isSdk
    ? [
        call.positional.map((value) => settledRequest(frame, value)),
        call.keywords && settledRequest(frame, call.keywords),
      ]
    : [call.positional, call.keywords];
  const given = { positional, keywords };
  const at = locate(frame, node);
  const name = locate(frame, node.callee.kind === 'member' ? node.callee.key : node.callee);
  const site = { at: name, expression: node, object: node.callee, facts: frame.facts };

  const responses = requestsOf(call, callee).map((request) => {
    const { method, url, providers, isEnvelope } = request;
    const response = roots.get(node, `${method} ${url}`, { kind: 'http', method, url, providers, isEnvelope, at });
    report(
      frame,
      contracts.request(
        response,
        { ...request, fields: settledRequest(frame, request.fields) },
        { ...site, ...whereNamed(frame, url) },
      ),
    );
    return response;
  });
  const result = callee.extend(node, { kind: 'call', at, given });
  if (isSdk || responses.length > 0) frame.program.noteProviderCall(frame);
  report(frame, contracts.call(result, given, site, call.isCallback ? {} : node));

  relay(call, callee);
  const values = valuesOf(given);
  const affected = held('affected', values);
  const callbacks = only('closure', joinAll([...positional, ...values.map((value) => fieldOf(value, 'handler'))]));
  const escaping = held('trail', values).some((trail) => contracts.carries(trail));
  if (affected.length > 0 || callbacks.length > 0 || escaping) {
    frame.activation.outsideCalls.push({ callee, given, at, calleeSpan: node.callee, facts: frame.facts });
  }
  const outcome = responses.length > 0 ? responses : [result];
  for (const callback of isSdk ? [] : callbacks) checkHandler(frame, callback, values);
  const validated = isSdk ? [] : validatedBy(call, callee, result);
  if (validated.length > 0) return validated;
  if (isSdk) doubtRemadeArguments(frame, given, result, site);
  else noteHandover(call, given, result, responses);
  const page =
    /each$/i.test(callee.name ?? '') && callee.parent && contracts.carries(callee.parent) ? [callee.parent] : undefined;
  const returned = joinAll(
    callbacks.map((callback) => runCallback(call, callback, page ?? (isSdk ? outcome : undefined), result)),
  );
  // A wrapper stands for the function that it wraps, and a retry for what its function returns.
  const wrapped = [...callbacks, ...returned.filter((atom) => frame.program.matters([atom]))];
  // What a query returns is not computed from its arguments in the way that a date is.
  const isComputed = affected.length > 0 && !isSdk && !sinkKindOf(callee.names().join('.'));
  return join(join(outcome, wrapped), isComputed ? affected : []);
}

/** A wrapper around HTTP serves every operation, so the line to change is the call that gives it the path. */
function whereNamed(frame: Frame, url: string): Partial<CodeUse> {
  const isPath = (text: string) =>
    /[a-z]/.test(text) && text.includes('/') && url.split('?')[0]?.endsWith(text.split('?')[0] ?? '');
  let use: Partial<CodeUse> = {};
  for (let call = frame.call; call; call = call.outer) {
    const { at, given } = call;
    const path = held('constant', valuesOf(given)).find(({ value }) => isPath(String(value)));
    if (!path) continue;
    const isInCall = path.at.file === at.file && path.at.span.start >= at.span.start && path.at.span.end <= at.span.end;
    use = { at: isInCall ? path.at : at, expression: at.span, object: undefined };
  }
  return use;
}

/** An emitter hands what it emits to the listeners of that name. */
function relay(call: Call, { name = '', parent: emitter }: Trail): void {
  if (!emitter || !/^(on|once|addListener|emit)$/.test(name)) return;
  const [names, ...rest] = call.positional;
  for (const text of textsOf(names)) {
    const channel = emitter.member(`%on ${text}`);
    const listeners = channel.assigned ?? [];
    if (name !== 'emit')
      channel.assigned = join(
        listeners,
        joinAll(rest).filter(({ kind }) => kind === 'closure' || kind === 'unread'),
      );
    else if (rest.some((value) => call.frame.program.matters(value))) callBack(call, listeners, ...rest);
  }
}

function runCallback(call: Call, callback: Closure, sdkResult: Value | undefined, result: Trail): Value {
  const { frame, node, positional, keywords } = call;
  const events = eventsIn(frame, positional);
  if (events.length > 0) {
    registerFor(events, [callback]);
    return assume(frame, callback, 'callback');
  }
  const declared = result.extend(callback.definition.node, { kind: 'callback' });
  if (frame.program.contracts.carries(declared))
    return activate(frame, callback, { positional: [[declared]] }, node, 'callback');
  // An SDK calls back with an error and a result, or with each item of a list.
  if (sdkResult) return activate(frame, callback, { positional: [elementsOf(sdkResult), sdkResult] }, node, 'callback');
  // A task runner takes the function and then its arguments.
  const following = positional.slice(positional.findIndex((value) => value.includes(callback)) + 1);
  const given = valuesOf({ positional: following, keywords }).some((value) => frame.program.matters(value));
  return activate(frame, callback, given ? { positional: following, keywords } : { positional: [] }, node, 'callback');
}

/** The event types among the arguments of a call such as `webhooks.on('invoice.paid', handler)`. */
export function eventsIn({ program }: Frame, values: Value[]): string[] {
  const texts = values.flatMap((value) => [...textsOf(value), ...textsOf(elementsOf(value))]);
  return texts.filter((text) => program.contracts.isEventType(text));
}
