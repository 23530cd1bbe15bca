// A call of anything: of the release, of the application's own code, or of a builtin that passes values on.
import { folded } from '../../../../text/names.ts';
import { CONSTRUCTOR, type Node, type NodeOf } from '../../../tree.ts';
import { ancestryOf, readMember } from './access.ts';
import type { BodyFrame } from './frame.ts';
import { readElements, readItem } from './items.ts';
import { callRelease, type WrittenCall } from './release-calls.ts';
import { ANYTHING, type Held, leadsToRelease, type OwnFunction, unionOfHeld } from './values.ts';

interface Given {
  positional: Held[][];
  named: Map<string, Held[]>;
}

const AWAITS = /run|task|gather|wait|future|sync|spawn|complete|schedule/i;
const PARSES_VERSION = /version|parse|^(?:int|float|str|tuple|list|map|split|startswith)$/i;
const RELEASE_TEST: Held[] = [{ kind: 'release-test' }];

export function stringOf(node: Node | undefined): string | undefined {
  return node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** Notes that the coroutines among some values are awaited, and gives their results in their place. */
export function awaitValues(frame: BodyFrame, values: Held[]): Held[] {
  const inner = values.flatMap((value) => (value.kind === 'container' ? (value.own.slots.get('items') ?? []) : value));
  for (const value of inner) if (value.kind === 'coroutine') frame.store(frame.checking.awaited, value.call, ANYTHING);
  return values.flatMap((value): Held[] => {
    if (value.kind === 'coroutine') return value.result;
    return value.kind === 'instance' && frame.checking.members.methodOf(value, '__await__') ? ANYTHING : [value];
  });
}

export function callValues(frame: BodyFrame, node: NodeOf<'call'>): Held[] {
  const { callee } = node;
  const key = callee.kind === 'member' && callee.style === 'attribute' ? callee.key : undefined;
  const name = callee.kind === 'name' ? callee.name : (stringOf(key) ?? '');
  const receiver = callee.kind === 'member' && key ? frame.evaluate(callee.object) : undefined;
  const callees = receiver && key ? readMember(frame, receiver, key, name, 'call') : frame.evaluate(callee);
  const span = { start: (key ?? callee).start, end: node.end };
  const call: WrittenCall = { node, span, positions: 0, keywords: new Map(), places: new Map(), hasMore: false };
  const given = argumentsOf(frame, call);

  const isForeign = callees.every(({ kind }) => kind === 'other' || kind === 'lost' || kind === 'release-test');
  const known =
    isForeign &&
    (builtinFunction(frame, name, node, given) ?? (receiver && builtinMethod(frame, name, receiver, node, given)));
  if (known) return known;
  const own = callees.map((value) => callOwn(frame, value, call, given));
  return unionOfHeld(callRelease(frame, callees, call), ...own);
}

/** Evaluates the arguments, and notes their shape in `call`. */
function argumentsOf(frame: BodyFrame, call: WrittenCall): Given {
  const { args, keywords } = call.node;
  const spread = args.findIndex(({ kind }) => kind === 'element');
  call.hasMore = spread >= 0;
  call.positions = call.hasMore ? spread : args.length;
  const given: Given = { positional: args.map((argument) => frame.evaluate(argument)), named: new Map() };
  for (const { key, value } of keywords?.kind === 'object' ? keywords.properties : []) {
    const values = frame.evaluate(value);
    const name = stringOf(key);
    if (key && name) {
      given.named.set(name, values);
      call.keywords.set(name, /^(?:True|False)$/.exec(frame.textOf(value))?.[0]);
      call.places.set(name, { file: frame.file, offset: key.start });
      continue;
    }
    call.hasMore = true;
    for (const [written, place] of values.flatMap((held) => (held.kind === 'container' ? [...held.own.keys] : []))) {
      if (
        !/^\w+$/.test(written) ||
        new RegExp(String.raw`(?:pop\(|del .*\[|!= |not in .*)["']${written}["']`).test(frame.text)
      )
        continue;
      call.keywords.set(written, undefined);
      call.places.set(written, place);
    }
  }
  return given;
}

function callOwn(frame: BodyFrame, callee: Held, call: WrittenCall, given: Given): Held[] {
  switch (callee.kind) {
    case 'own-function':
      return invoke(frame, callee.own, given);
    // A class method's `cls` is taken for an instance.
    case 'own-instance':
      return frame.textOf(call.node.callee) === 'cls'
        ? callOwn(frame, { ...callee, kind: 'own-class' }, call, given)
        : ANYTHING;
    case 'own-class': {
      const { classes, bases } = ancestryOf(callee.own);
      const [written] = classes.flatMap(({ fields }) => fields.get(CONSTRUCTOR) ?? []);
      const [base] = bases;
      if (written?.kind === 'own-function') invoke(frame, written.own, given);
      else if (base?.kind === 'class' && frame.checking.members.release.lineageOf(base.type).flavour === 'plain') {
        callRelease(frame, [base], call);
      } else for (const [name, values] of given.named) frame.store(callee.own.fields, name, values);
      return [{ ...callee, kind: 'own-instance' }];
    }
    case 'unread':
      if ([...given.positional, ...given.named.values()].flat().some((value) => leadsToRelease(value))) {
        frame.checking.read(callee.file);
      }
      return [callee];
    case 'lost':
      return [{ kind: 'lost', behind: callee.behind }];
    default:
      return ['class', 'instance', 'function', 'stub'].includes(callee.kind) ? [] : ANYTHING;
  }
}

function invoke(frame: BodyFrame, own: OwnFunction, { positional, named }: Given): Held[] {
  frame.checking.noteCall(own, frame.certainty);
  const { parameters } = own.node;
  const rest = parameters.findIndex((parameter) => parameter.rest);
  for (const [index, { name }] of parameters.entries()) {
    const values = named.get(name) ?? (rest < 0 || index < rest ? positional[index] : undefined);
    if (values) frame.store(own.passed, name, values);
  }
  return own.passed.get('return') ?? [];
}

function builtinFunction(frame: BodyFrame, name: string, node: NodeOf<'call'>, given: Given): Held[] | undefined {
  const [first = [], second = []] = given.positional;
  const [subject, other] = node.args;
  const member = stringOf(other);
  if (name === 'assign' && subject?.kind === 'name' && subject.name === '%namespace') {
    frame.store(frame.scope.variables, '*', second);
    return [];
  }
  if (name === 'getattr' && other && member && /^\w+$/.test(member) && node.args.length === 2) {
    return readMember(frame, first, other, member, 'read');
  }
  if (/^(?:isinstance|hasattr|getattr)$/.test(name)) {
    // Code that asks what a value is has a way for each answer.
    if (subject?.kind === 'name' && name !== 'getattr' && frame.current?.has(subject.name)) {
      frame.current.set(subject.name, unionOfHeld(first, ANYTHING));
    }
    if (member) frame.probed.add(member);
    return (name === 'hasattr' && member && testOfRelease(frame, first, member)) || ANYTHING;
  }
  if (
    /^(?:version|get_distribution)$/.test(name) &&
    folded(stringOf(subject) ?? '') === folded(frame.checking.packageName)
  ) {
    return RELEASE_TEST;
  }
  if (PARSES_VERSION.test(name) && given.positional.flat().some(({ kind }) => kind === 'release-test'))
    return RELEASE_TEST;
  if (AWAITS.test(name)) {
    const [result] = given.positional.map((values) => awaitValues(frame, values));
    return /^(?:run|run_until_complete|wait_for)$/.test(name) && first.some(({ kind }) => kind === 'coroutine')
      ? result
      : ANYTHING;
  }
  if (name === 'cast') return second;
  if (node.callee.kind !== 'name') return undefined;
  if (name === 'dict' && node.keywords && !subject) return frame.evaluate(node.keywords);
  if (!subject || !/^(?:list|tuple|sorted|reversed|iter|next)$/.test(name)) return undefined;
  if (name === 'next') return first.flatMap((value): Held[] => (value.kind === 'sequence' ? value.of : ANYTHING));
  const own = frame.checking.once(node, () => ({
    id: `${frame.file} ${node.start} ${node.end}`,
    slots: new Map(),
    keys: new Map(),
  }));
  frame.store(own.slots, 'items', readElements(frame, first, subject, false));
  return [{ kind: 'container', own }];
}

/** `hasattr` on a module, a class or a client tells releases apart. On a result, it tells responses apart. */
function testOfRelease({ checking: { members } }: BodyFrame, subject: Held[], name: string): Held[] | undefined {
  const [value] = subject;
  if (subject.length !== 1 || !value || value.behind || !/^\w+$/.test(name)) return undefined;
  const isObject = value.kind === 'class' || (value.kind === 'instance' && !value.isDeclared);
  const answer =
    value.kind === 'module' ? members.ofModule(value.module, name) : isObject && members.ofObject(value, name);
  return answer
    ? [{ kind: 'release-test', holds: answer.is === 'dynamic' ? undefined : answer.is === 'present' }]
    : undefined;
}

function builtinMethod(
  frame: BodyFrame,
  name: string,
  receiver: Held[],
  node: NodeOf<'call'>,
  given: Given,
): Held[] | undefined {
  const [first = []] = given.positional;
  if (receiver.some(({ kind }) => kind === 'release-test')) return RELEASE_TEST;
  const containers = receiver.flatMap((value) => (value.kind === 'container' ? value.own : []));
  for (const { slots, keys } of containers) {
    if (name === 'append' || name === 'add') frame.store(slots, 'items', first);
    const added = name === 'update' ? [...first, ...(node.keywords ? frame.evaluate(node.keywords) : [])] : [];
    for (const [key, place] of added.flatMap((value) => (value.kind === 'container' ? [...value.own.keys] : [])))
      keys.set(key, place);
  }
  const isCollection =
    receiver.length > 0 && receiver.every(({ kind }) => /^(?:container|mapping|sequence|lost)$/.test(kind));
  const [key] = node.args;
  return isCollection && name === 'get' && key ? readItem(frame, receiver, key, stringOf(key)) : undefined;
}
