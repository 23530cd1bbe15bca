// Goes through the lowered tree of a body, and gives what each expression may hold.
import type { Node, NodeOf } from '../../../tree.ts';
import { importModule, readMember, readStarred } from './access.ts';
import { andOrValues, ifValues, notValues, tryValues } from './branches.ts';
import { awaitValues, callValues, stringOf } from './calls.ts';
import type { BodyFrame } from './frame.ts';
import { enteredValues, readElements, readItem } from './items.ts';
import {
  ANYTHING,
  type Held,
  leadsToRelease,
  type OwnClass,
  type OwnContainer,
  type OwnFunction,
  unionOfHeld,
} from './values.ts';

const idOf = ({ file }: BodyFrame, { start, end }: Node) => `${file} ${start} ${end}`;

export function evaluateInBody(frame: BodyFrame, node: Node): Held[] {
  const values = valuesOf(frame, node);
  return node.awaited && node.kind !== 'element' ? awaitValues(frame, values) : values;
}

function valuesOf(frame: BodyFrame, node: Node): Held[] {
  switch (node.kind) {
    case 'name':
      return nameValues(frame, node);
    case 'literal':
      return literalValues(frame, node.value);
    case 'import':
      return importModule(frame, node, node.specifier);
    case 'member':
      return memberValues(frame, node);
    case 'element':
      return readElements(frame, frame.evaluate(node.of), node, node.awaited ?? false);
    case 'call':
      return callValues(frame, node);
    case 'object':
    case 'list':
      return containerValues(frame, node);
    case 'function':
      return defineFunction(frame, node);
    case 'class':
      return defineClass(frame, node);
    case 'cast':
      return annotatedValues(frame, node);
    case 'assign':
      return assignValues(frame, node);
    case 'return':
    case 'yield':
      return handBack(frame, node.kind, node.value, node);
    case 'block':
      return blockValues(frame, node);
    case 'statement':
    case 'breakable':
      return frame.evaluate(node.body);
    case 'if':
      return ifValues(frame, node);
    case 'try':
      return tryValues(frame, node);
    case 'not':
      return notValues(frame, node.value);
    case 'and':
    case 'or':
      return andOrValues(frame, node.kind, node.left, node.right);
    case 'either':
      return unionOfHeld([], ...node.parts.map((part) => frame.evaluate(part)));
    case 'equals':
    case 'contains':
      return computedFrom(frame, [node.left, node.right]);
    case 'text':
    case 'derived':
      return computedFrom(frame, node.parts);
    case 'outer':
      for (const name of node.names) frame.outerNames.add(name);
      return [];
    default:
      return [];
  }
}

function nameValues(frame: BodyFrame, node: NodeOf<'name'>): Held[] {
  const { name } = node;
  const own = frame.running?.owner;
  if (own && name === 'this') return [{ kind: 'own-instance', own }];
  return own && name === 'super' ? [{ kind: 'super', own }] : (frame.lookUp(name) ?? readStarred(frame, node, name));
}

function literalValues({ importsFrom, checking }: BodyFrame, value: NodeOf<'literal'>['value']): Held[] {
  if (value === null) return [];
  // `IS_V2 = True` after an import that may fail says which release is installed.
  const followsImport =
    importsFrom !== undefined && checking.uses.slice(importsFrom).some(({ aspect }) => aspect === 'import');
  return typeof value === 'boolean' && followsImport ? [{ kind: 'release-test', holds: value }] : ANYTHING;
}

function computedFrom(frame: BodyFrame, parts: Node[]): Held[] {
  const values = parts.flatMap((part) => frame.evaluate(part));
  return values.some(({ kind }) => kind === 'release-test') ? [{ kind: 'release-test' }] : ANYTHING;
}

function memberValues(frame: BodyFrame, node: NodeOf<'member'>): Held[] {
  const { object, key, style } = node;
  const subject = frame.evaluate(object);
  const name = stringOf(key);
  if (style === 'destructured') return ANYTHING;
  if (style !== 'subscript') return readMember(frame, subject, key, name ?? '', style === 'import' ? 'import' : 'read');
  // `a, b = pair` is lowered to reads of a temporary, and iterates.
  if (object.kind === 'name' && object.name.startsWith('%'))
    return unionOfHeld(readElements(frame, subject, key, false), ANYTHING);
  frame.evaluate(key);
  return readItem(frame, subject, key, name);
}

function containerValues(frame: BodyFrame, node: NodeOf<'object' | 'list'>): Held[] {
  const own = frame.checking.once(
    node,
    (): OwnContainer => ({ id: idOf(frame, node), slots: new Map(), keys: new Map() }),
  );
  const entries = node.kind === 'list' ? node.items.map((value) => ({ key: undefined, value })) : node.properties;
  for (const { key, value } of entries) {
    if (key) frame.evaluate(key);
    const values = frame.evaluate(value);
    const name = stringOf(key);
    if (key && name) own.keys.set(name, { file: frame.file, offset: key.start });
    if (key || node.kind === 'list') frame.store(own.slots, 'items', values);
    else
      for (const [spread, place] of values.flatMap((from) => (from.kind === 'container' ? [...from.own.keys] : [])))
        own.keys.set(spread, place);
  }
  return [{ kind: 'container', own }];
}

function defineFunction(frame: BodyFrame, node: NodeOf<'function'>): Held[] {
  const { checking, file, certainty } = frame;
  for (const decorator of node.decorators) frame.evaluate(decorator);
  const own = checking.once(node, (): OwnFunction => {
    const scope = { variables: new Map(), outer: frame.scope };
    return {
      id: idOf(frame, node),
      file,
      node,
      scope,
      passed: new Map(),
      owner: frame.defining ?? frame.running?.owner,
    };
  });
  if (node.returns) frame.store(own.passed, 'return', instancesOf(frame, node.returns));
  checking.pending.push({ own, certainty });
  return [{ kind: 'own-function', own }];
}

function defineClass(frame: BodyFrame, node: NodeOf<'class'>): Held[] {
  const own = frame.checking.once(node, (): OwnClass => ({ id: idOf(frame, node), fields: new Map(), bases: [] }));
  for (const decorator of node.decorators) frame.evaluate(decorator);
  own.bases = node.bases.flatMap((base) => (/^(?:object|ABC)$/.test(frame.textOf(base)) ? [] : frame.evaluate(base)));
  const outer = frame.defining;
  frame.defining = own;
  for (const { name, value, getter } of node.members) {
    const values = frame.evaluate(value);
    const [method] = values;
    if (getter && method?.kind === 'own-function') keep(frame, own, name, method.own.passed.get('return') ?? []);
    else keep(frame, own, name, values);
  }
  frame.defining = outer;
  return [{ kind: 'own-class', own }];
}

/** Stores an attribute, on an object that may not be known. */
function keep(frame: BodyFrame, own: OwnClass | undefined, name: string, values: Held[]): void {
  if (own) frame.store(own.fields, name, values);
  // A method named `get` or `run` says nothing of the object that it is called on.
  const isTelling = ({ kind }: Held) =>
    kind.endsWith('instance') || (kind === 'own-function' && /[a-z]_[a-z]|client/.test(name));
  const objects = values.filter((value) => isTelling(value) && leadsToRelease(value));
  if (objects.length > 0) frame.store(frame.checking.attributes, name, objects);
}

/** The objects that an annotation describes. It is lowered to the names in it, in a list if it is of a collection. */
function instancesOf(frame: BodyFrame, type: Node): Held[] {
  if (type.kind === 'list') {
    const own = frame.checking.once(
      type,
      (): OwnContainer => ({ id: idOf(frame, type), slots: new Map(), keys: new Map() }),
    );
    const items = type.items.flatMap((item) => instancesOf(frame, item));
    frame.store(own.slots, 'items', items);
    return items.length > 0 ? [{ kind: 'container', own }] : [];
  }
  return frame.evaluate(type).flatMap((value): Held[] => {
    if (value.kind === 'class') return [{ ...value, kind: 'instance', isDeclared: true }];
    return value.kind === 'own-class' ? [{ ...value, kind: 'own-instance' }] : [];
  });
}

/** Python does not enforce annotations, so what a value is known to be comes before what it is said to be. */
function annotatedValues(frame: BodyFrame, { value, type }: NodeOf<'cast'>): Held[] {
  const values = frame.evaluate(value);
  const declared = instancesOf(frame, type);
  if (declared.length === 0) return values;
  const known = values.filter((held) => held.kind !== 'lost' && leadsToRelease(held));
  return known.length > 0
    ? known
    : unionOfHeld(
        declared,
        values.filter(({ kind }) => kind === 'container'),
      );
}

function assignValues(frame: BodyFrame, { target, value, declares, binds }: NodeOf<'assign'>): Held[] {
  // Under `isinstance`, the lowering casts a variable to the class for the rest of the block.
  const isNarrowing = declares === 'block' && value.kind === 'cast';
  let values =
    binds === 'caught' || isNarrowing
      ? instancesOf(frame, value.kind === 'cast' ? value.type : value)
      : frame.evaluate(value);
  if (binds === 'entered') values = enteredValues(frame.checking, values);
  else if (binds === 'caught' && value.kind === 'list')
    values = value.items.flatMap((item) => instancesOf(frame, item));
  if ((binds || isNarrowing) && values.length === 0) values = ANYTHING;

  if (target.kind === 'member') writeMember(frame, target, values);
  else if (target.kind === 'name' && declares === 'block') {
    frame.hidden.push([target.name, frame.current?.get(target.name)]);
    frame.current?.set(target.name, values);
  } else if (target.kind === 'name') frame.bind(target.name, values);
  return values;
}

function writeMember(frame: BodyFrame, { object, key, style }: NodeOf<'member'>, values: Held[]): void {
  const subject = frame.evaluate(object);
  const name = stringOf(key);
  if (style === 'subscript') {
    frame.evaluate(key);
    for (const { own } of subject.filter((value) => value.kind === 'container')) {
      frame.store(own.slots, 'items', values);
      if (name) own.keys.set(name, { file: frame.file, offset: key.start });
    }
  } else if (name) {
    const ofRelease = subject.filter(({ kind }) => kind === 'module' || kind === 'class' || kind === 'instance');
    if (ofRelease.length > 0) readMember(frame, ofRelease, key, name, 'write');
    keep(frame, undefined, name, values);
    for (const value of subject) {
      if (value.kind === 'own-instance' || value.kind === 'own-class') frame.store(value.own.fields, name, values);
    }
  }
}

function handBack(frame: BodyFrame, kind: 'return' | 'yield', value: Node, node: Node): Held[] {
  const values = frame.evaluate(value);
  const own = frame.running;
  if (kind === 'return') frame.current = undefined;
  if (!own || frame.text.startsWith('raise', node.start)) return [];
  if (kind === 'return') {
    // Awaiting an `async def` does not await the coroutine that it returns.
    const isAsync = frame.text.startsWith('async', own.node.start);
    frame.store(own.passed, 'return', isAsync ? values.filter((held) => held.kind !== 'coroutine') : values);
    return [];
  }
  const items = frame.checking.once(
    own.node.body,
    (): OwnContainer => ({ id: `${own.id} yields`, slots: new Map(), keys: new Map() }),
  );
  frame.store(items.slots, 'items', values);
  frame.store(own.passed, 'return', [{ kind: 'container', own: items }]);
  return ANYTHING;
}

function blockValues(frame: BodyFrame, { body, scoped }: NodeOf<'block'>): Held[] {
  const hiddenBefore = frame.hidden.length;
  let values: Held[] = [];
  for (const part of body) values = frame.evaluate(part);
  for (const [name, outer] of scoped ? frame.hidden.splice(hiddenBefore).reverse() : []) {
    if (outer) frame.current?.set(name, outer);
    else frame.current?.delete(name);
  }
  return values;
}
