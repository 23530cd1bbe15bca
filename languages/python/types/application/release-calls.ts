// A call of something of the release: whether the arguments fit, whether it is awaited, and what it gives.
import type { Span } from '../../../places.ts';
import type { NodeOf } from '../../../tree.ts';
import { pathOfEntity } from '../release/release.ts';
import {
  type CallShape,
  faultsOf,
  fitOfConstructor,
  fitOfFunction,
  type SignatureFit,
  timingOfCall,
} from '../release/signatures.ts';
import { nearNames } from '../release/successors.ts';
import type { SdkFunction } from '../release/values.ts';
import { refusalOf, successorValues } from './access.ts';
import type { BodyFrame } from './frame.ts';
import type { ReleaseUse, UseOutcome } from './uses.ts';
import { ANYTHING, behindUse, type Held, unionOfHeld } from './values.ts';

export interface WrittenCall extends CallShape {
  node: NodeOf<'call'>;
  /** From the last name of the callee to the end of the call. */
  span: Span;
  /** Where each keyword is written, which for a `**` is where its dictionary is filled. */
  places: Map<string, { file: string; offset: number }>;
}

interface Target {
  callee: Held;
  name: string;
  fit?: SignatureFit;
  method?: SdkFunction;
  /** Of a callee that cannot be called at all. */
  refusal?: UseOutcome;
  values: Held[];
}

function targetOf({ checking }: BodyFrame, callee: Held, call: WrittenCall): Target | undefined {
  const { members } = checking;
  if (callee.kind === 'stub') {
    const { entity } = callee;
    const successors = successorValues(checking, pathOfEntity(entity));
    const values = successors.map(
      (value): Held => (value.kind === 'class' ? { ...value, kind: 'instance' } : { kind: 'lost' }),
    );
    return { callee, name: entity.name, refusal: refusalOf(checking, entity), values };
  }
  if (callee.kind === 'class') {
    const fit = fitOfConstructor(members, callee, call);
    const isPlain = !members.methodOf(callee, '__new__');
    return { callee, name: callee.type.name, fit, values: [{ ...callee, kind: 'instance', isDeclared: !isPlain }] };
  }
  if (callee.kind === 'instance' && members.ofObject(callee, '__call__').is === 'absent') {
    const message = `In ${members.release.label}, this is a \`${callee.type.name}\`, which cannot be called.`;
    const refusal: UseOutcome = { outcome: 'broken', message, needsOldFit: !callee.behind, entity: callee.type };
    return { callee, name: callee.type.name, refusal, values: [{ kind: 'lost' }] };
  }
  const method = callee.kind === 'instance' ? members.methodOf(callee, '__call__') : callee;
  if (method?.kind !== 'function') return undefined;
  const fit = fitOfFunction(members, method, call);
  const name = callee.kind === 'instance' ? callee.type.name : method.entity.name;
  const isWrapped = method.entity.declaration.decorators.some((word) => /contextmanager/.test(word));
  return { callee, name, fit, method, values: isWrapped ? ANYTHING : members.resultOf(method, fit.overloads) };
}

/** Gives what the options that are of the release give. */
export function callRelease(frame: BodyFrame, callees: Held[], call: WrittenCall): Held[] {
  const targets = callees.flatMap((callee) => targetOf(frame, callee, call) ?? []);
  const faults = ({ fit, refusal }: Target) => (refusal ? 100 : fit ? faultsOf(fit) : 0);
  const [best] = targets.toSorted((a, b) => faults(a) - faults(b));
  if (!best) return callees.some(({ kind }) => kind === 'instance') ? ANYTHING : [];
  const shared = { behind: best.callee.behind, isOneOption: targets.length < callees.length };
  if (best.refusal) {
    const use = frame.record(call.span, 'call', '', { ...shared, ...best.refusal });
    return behindUse(use.behind ?? use.key, best.values);
  }
  if (best.fit) recordFit(frame, best.name, best.fit, call, shared);
  const results = targets
    .filter(({ refusal }) => !refusal)
    .map(({ callee, method, values }) => {
      const isCoroutine = method && timingOfCall(frame.checking.members, method) === 'async';
      const key = frame.keyOf(call.span, 'await', '');
      const result = behindUse(callee.behind, values);
      return isCoroutine && !call.node.awaited ? [{ kind: 'coroutine', call: key, result } satisfies Held] : result;
    });
  const awaiting = targets.map((target): [Held, UseOutcome | undefined] => [
    target.callee,
    awaitOutcome(frame, target, call),
  ]);
  frame.recordBest(call.span, 'await', '', awaiting);
  return unionOfHeld([], ...results);
}

function awaitOutcome(frame: BodyFrame, { method, name, values }: Target, call: WrittenCall): UseOutcome | undefined {
  if (!method) return undefined;
  const { members, awaited } = frame.checking;
  const subject = `In ${members.release.label}, \`${name}\``;
  const broken = (message: string): UseOutcome => ({
    outcome: 'broken',
    message,
    needsOldFit: true,
    entity: method.entity,
  });
  const isAwaited = call.node.awaited || awaited.has(frame.keyOf(call.span, 'await', ''));
  const timing = timingOfCall(members, method);
  if (timing === 'async') {
    return isAwaited ? { outcome: 'fits' } : broken(`${subject} is asynchronous, and this call is not awaited.`);
  }
  const isAwaitable = values.some(
    (value) => value.kind === 'instance' && members.ofObject(value, '__await__').is !== 'absent',
  );
  return call.node.awaited && timing === 'sync' && !isAwaitable
    ? broken(`${subject} is not asynchronous, so its result cannot be awaited.`)
    : { outcome: 'fits' };
}

function recordFit(
  frame: BodyFrame,
  name: string,
  fit: SignatureFit,
  call: WrittenCall,
  shared: Partial<ReleaseUse>,
): void {
  const subject = `In ${frame.checking.members.release.label}, \`${name}\``;
  const misfit = (message: string): UseOutcome =>
    fit.isRewritten
      ? { outcome: 'unsure', message: `${subject} ${message}, unless a decorator makes up for it.` }
      : { outcome: 'broken', message: `${subject} ${message}.` };
  const record = (aspect: ReleaseUse['aspect'], key: string, details: UseOutcome & Partial<ReleaseUse>) =>
    frame.record(call.span, aspect, key, { ...shared, ...details });

  const most = fit.positional.length;
  const surplus = `takes ${most === 0 ? 'no' : `at most ${most}`} positional argument${most === 1 ? '' : 's'}, and is given ${call.positions}`;
  if (fit.raises) record('call', '', { outcome: 'broken', message: `${subject} only raises an error.` });
  else if (fit.hasSurplus) record('call', '', { ...misfit(surplus), offset: call.node.args[most]?.start ?? 0 });
  else record('call', '', { outcome: 'fits' });
  // Arguments that are in the wrong place are not missing as well.
  const [missing] = fit.hasSurplus ? [] : fit.missing;
  const required: UseOutcome = missing ? misfit(`needs the argument \`${missing}\``) : { outcome: 'fits' };
  record('required', '', { ...required, name: missing ?? '', parameters: fit });

  const given = call.node.args.slice(0, call.positions).map((argument) => frame.textOf(argument));
  const order = { given, positional: fit.positional, names: fit.names };
  if (given.length > 0) record('order', '', { outcome: 'fits', message: subject, order });

  for (const [keyword, found] of fit.keywords) {
    const outcomes: Record<typeof found, UseOutcome> = {
      named: { outcome: 'fits' },
      swallowed: {
        outcome: 'unsure',
        message: `${subject} does not name the keyword \`${keyword}\`, but takes any keyword.`,
      },
      unlisted: {
        outcome: 'broken',
        message: `${subject} no longer knows the keyword \`${keyword}\`.`,
        needsOldFit: true,
      },
      refused: { outcome: 'broken', message: `${subject} does not take the keyword \`${keyword}\`.` },
      repeated: misfit(`is given \`${keyword}\` both by position and by keyword`),
    };
    const suggestions = () =>
      nearNames(
        keyword,
        fit.names.filter((other) => !call.keywords.has(other)),
      );
    record('keyword', keyword, { ...outcomes[found], ...call.places.get(keyword), suggestions });
  }
}
