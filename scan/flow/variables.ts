import { type NodeOf, setterOf } from '../../languages/tree.ts';
import type { Scope } from '../values/activation.ts';
import {
  type Cell,
  contentOf,
  fieldOf,
  join,
  only,
  type Struct,
  structOf,
  textsOf,
  type Value,
} from '../values/values.ts';
import { activate } from './activations.ts';
import { applyType } from './casts.ts';
import { evaluate } from './evaluate.ts';
import { report } from './findings.ts';
import { cellOf, type Frame, homeOf, locate, scopeFor, scopeWith } from './frame.ts';
import { noteStore } from './handovers.ts';
import { memberOf, siteOf } from './members.ts';
import { asHandler } from './objects.ts';
import { adoptMethods, inherit, prototypeOf } from './prototypes.ts';

export function readVariable(frame: Frame, name: string): Value {
  const scope = scopeWith(frame.scope, name);
  if (scope) return contentOf(scope.variables.fields.get(name));
  const global = frame.program.roots.get('global', name, { kind: 'global', name });
  // What `from module import *` brought.
  const imported = frame.module.scope.variables.spreads.filter((atom) => atom.kind !== 'trail' || /^[A-Z]/.test(name));
  return imported.length > 0 ? join(memberOf(frame, imported, name), [global]) : [global];
}

export function assignTo(frame: Frame, node: NodeOf<'assign'>, value: Value): Value {
  const { target } = node;
  if (target.kind === 'name') {
    const scope = scopeFor(frame, target.name, node.declares);
    const cell = cellOf(scope.variables, target.name);
    if (node.declares && node.value.kind === 'cast' && /either|literal/.test(node.value.value.kind))
      cell.type = node.value.type;
    const typed = cell.type && node.value.kind !== 'cast' ? applyType(frame, value, cell.type) : value;
    if (homeOf(scope).innerWalks && node.declares !== 'block') markStale(frame, cell.value, typed);
    if (homeOf(scope) === homeOf(frame.scope)) overwrite(frame, cell, typed);
    else share(frame, node, cell, typed);
    // An assignment ends the narrowing of its name.
    if (node.declares === 'function' && frame.module.semantics.hasFunctionScope) {
      for (let inner = frame.scope; inner.home && inner.parent; inner = inner.parent)
        inner.variables.fields.delete(target.name);
    }
    cell.isImported = node.value.kind === 'import' || (node.value.kind === 'member' && node.value.style === 'import');
    if (!target.name.startsWith('%')) nameFunctions(value, target.name);
  } else if (target.kind === 'member') {
    const object = evaluate(frame, target.object);
    const keys = textsOf(evaluate(frame, target.key));
    if (object.every(({ kind }) => kind !== 'struct' && kind !== 'list' && kind !== 'closure'))
      noteStore(frame, target, only('trail', object)[0], keys[0] === undefined ? value : structOf(keys[0], value));
    for (const key of keys) {
      for (const struct of only('struct', object)) writeField(frame, node, struct, key, asHandler(frame, key, value));
      for (const { definition } of key === 'prototype' ? only('closure', object) : []) {
        inherit(prototypeOf(definition), value);
        adoptMethods(prototypeOf(definition), value);
      }
      const site = siteOf(frame, target);
      for (const trail of only('trail', object)) {
        report(frame, frame.program.contracts.write(trail, key, site));
        trail.member(key).assigned = value;
        frame.ownFields ??= new Map();
        frame.ownFields.set(trail.member(key), frame.journal);
      }
    }
    if (keys.length > 0) return value;
    for (const struct of only('struct', object)) {
      struct.open = true;
      writeField(frame, node, struct, '%any', value);
    }
    for (const list of only('list', object)) list.items.push(value);
  }
  return value;
}

export function overwrite(frame: Frame, cell: Cell, value: Value): void {
  if (frame.journal && !frame.journal.has(cell)) frame.journal.set(cell, cell.value);
  cell.value = value;
}

function writeField(frame: Frame, node: NodeOf<'assign'>, struct: Struct, key: string, value: Value): void {
  for (const setter of struct.self ? only('closure', fieldOf([struct], setterOf(key))) : [])
    activate(frame, setter, { positional: [value] }, node);
  const cell = cellOf(struct, key);
  // Inside a method, a function that is stored keeps that method's `this`.
  if (node.value.kind === 'function' && !scopeWith(frame.scope, 'this')) adoptMethods(struct, value);
  if (node.target.kind === 'member') cell.key ??= locate(frame, node.target.key);
  if (frame.activation.definition) share(frame, node, cell, value);
  else overwrite(frame, cell, value);
}

/** Functions that were walked before this write did not see it, so the first one that matters asks for another epoch. */
function share(frame: Frame, node: NodeOf<'assign'>, cell: Cell, value: Value): void {
  const { program } = frame;
  markStale(frame, contentOf(cell), value);
  cell.shared = join(cell.shared ?? [], value);
  if (program.sharedWrites.has(node) || !program.matters(value)) return;
  program.sharedWrites.add(node);
  program.unsettle();
}

/** A local variable is new at each walk, so another epoch does not help the inner functions that read it too early. */
function markStale({ program, scope }: Frame, before: Value, value: Value): void {
  if (program.matters(before, false) || !program.matters(value, false)) return;
  for (let outer: Scope | undefined = scope; outer; outer = outer.parent) if (outer.innerWalks) outer.isStale = true;
}

export function nameFunctions(value: Value, name: string): void {
  for (const atom of value) if (atom.kind === 'closure') atom.definition.name ??= name;
}
