import type { Span } from '../../languages/places.ts';
import { CONSTRUCTOR, type NodeOf } from '../../languages/tree.ts';
import type { ReadSite } from '../values/finding.ts';
import type { Trail } from '../values/trail.ts';
import {
  type Atom,
  contentOf,
  join,
  joinAll,
  layersOf,
  NO_ARGUMENTS,
  only,
  type Struct,
  UNKNOWN,
  type Value,
} from '../values/values.ts';
import { activate } from './activations.ts';
import { settled } from './deferred.ts';
import { evaluate } from './evaluate.ts';
import { noteMovingRead } from './fallbacks.ts';
import { report } from './findings.ts';
import { type Frame, locate } from './frame.ts';
import { noteMention } from './handovers.ts';
import { asHandler } from './objects.ts';
import { prototypeOf } from './prototypes.ts';

/** `whole` is the call, where the member is what it calls. */
export function siteOf(frame: Frame, node: NodeOf<'member'>, whole: Span = node): ReadSite {
  const { object, key, style } = node;
  const throws = frame.module.semantics.missingMemberThrows && style !== 'get';
  return { at: locate(frame, key), expression: node, whole, object, style, throws, facts: frame.facts };
}

export function evaluateMember(frame: Frame, node: NodeOf<'member'>, object: Value, whole?: Span): Value {
  const site = siteOf(frame, node, whole);
  if (node.key.kind === 'literal') return readMember(frame, object, node.key.value, site);
  return readByValue(frame, object, evaluate(frame, node.key), site);
}

export function readByValue(frame: Frame, object: Value, key: Value, site: ReadSite): Value {
  const isWanted = only('trail', object).some((trail) => frame.program.contracts.carries(trail));
  const constants = only('constant', isWanted ? settled(frame, key, () => true) : key).filter(
    ({ value }) => !String(value).includes('{}'),
  );
  const known = joinAll(constants.map(({ value }) => readMember(frame, object, value, site)));
  if (constants.length > 0) return known;
  for (const trail of only('trail', object)) report(frame, frame.program.contracts.dynamicRead(trail, site));
  return join(elementsOf(object), joinAll(only('struct', object).map((struct) => anyMemberOf(frame, struct))));
}

/** A class or module that is searched by a computed name is taken to dispatch events to methods named after them. */
function anyMemberOf(frame: Frame, struct: Struct): Value {
  if (!struct.self && !struct.isModule) return fieldValuesOf(struct);
  const fields = layersOf(struct).flatMap((layer) => [...layer.fields]);
  return fields.flatMap(([name, cell]) => {
    const event = frame.program.contracts.eventNamedBy(name);
    return event === undefined ? [] : asHandler(frame, event, contentOf(cell));
  });
}

function readMember(frame: Frame, object: Value, key: string | number | boolean | null, site: ReadSite): Value {
  if (typeof key === 'string' && site.style !== 'type' && site.style !== 'import')
    noteMention(frame, key, object, site);
  if (typeof key !== 'number') return memberOf(frame, object, String(key), site);
  return joinAll(
    object.map(
      (atom) => (atom.kind === 'list' && atom.items.length > 1 ? atom.items[key] : undefined) ?? elementsOf([atom]),
    ),
  );
}

/** With a `site`, a read that a change touches is reported. */
export function memberOf(frame: Frame, object: Value, name: string, site?: ReadSite): Value {
  let value = UNKNOWN;
  for (const atom of object) value = join(value, memberOfAtom(frame, atom, name, site));
  return value;
}

function memberOfAtom(frame: Frame, atom: Atom, name: string, site?: ReadSite): Value {
  switch (atom.kind) {
    case 'trail': {
      const { program } = frame;
      const member = atom.member(name);
      // What the application put on an object that is not its own, such as a session, is still there.
      const assigned = member.assigned?.filter((part) => part.kind !== 'constant' && program.matters([part], false));
      const value = assigned ? [member, ...assigned] : [member];
      if (!site || site.style === 'type') return value;
      if (program.contracts.isMoving(member)) noteMovingRead(frame, member);
      if (isOwnField(frame, member)) return value;
      return [...value, ...report(frame, program.contracts.read(atom, name, site))];
    }
    case 'struct':
      if (name === 'prototype' && atom.self) return [atom];
      return memberOfStruct(frame, atom, name === '__init__' ? CONSTRUCTOR : name, site);
    case 'unread':
      return frame.program.modules.memberOfUnread(frame, atom, name);
    case 'affected':
      return [atom];
    case 'constant':
      // A member of a Python enum.
      return name === 'value' ? [atom] : UNKNOWN;
    case 'closure':
      if (name === 'prototype') return [prototypeOf(atom.definition)];
      // A CommonJS module that is one function.
      return name === 'default' ? [atom] : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

/** Whether the function has surely set the field by now, so that the provider need not send it. */
function isOwnField({ ownFields, journal, program }: Frame, field: Trail): boolean {
  if (!ownFields?.has(field) || program.contracts.isSdk(field)) return false;
  const branch = ownFields.get(field);
  return branch === undefined || branch === journal;
}

function memberOfStruct(frame: Frame, struct: Struct, name: string, site?: ReadSite): Value {
  const layers = struct.spreads.length > 0 ? layersOf(struct) : [struct];
  const cell = layers.find(({ fields }) => fields.has(name))?.fields.get(name);
  const value = contentOf(cell);
  if (cell?.getter)
    return joinAll(only('closure', value).map((getter) => activate(frame, getter, NO_ARGUMENTS, frame.statement)));
  if ((value.length > 0 || cell?.key) && !cell?.isDefault) return value;
  const outside = layers.flatMap(({ spreads }) => spreads.filter(({ kind }) => kind !== 'struct'));
  const inherited = join(value, memberOf(frame, outside, name, site));
  if (name === 'default' && site?.style === 'import') return [struct];
  if (struct.isModule) return join(inherited, frame.program.modules.submodule(frame, struct, name));
  if (inherited.length > 0 || !struct.self) return inherited;
  // A field that something unseen fills, as an injector does.
  return [frame.program.roots.get(struct, name, { kind: 'parameter', name })];
}

export function fieldValuesOf(struct: Struct): Value {
  return joinAll(layersOf(struct).flatMap(({ fields }) => [...fields.values()].map(contentOf)));
}

export function elementsOf(value: Value): Value {
  return joinAll(
    value.map((atom) => {
      if (atom.kind === 'list') return joinAll(atom.items);
      if (atom.kind === 'trail') return [atom.element()];
      return atom.kind === 'affected' ? [atom] : UNKNOWN;
    }),
  );
}
