import type { Node, NodeOf } from '../../languages/tree.ts';
import type { Scope } from '../values/activation.ts';
import { both, eitherOf, type Facts, NO_FACTS } from '../values/facts.ts';
import { type Cell, contentOf, held, join, joinAll, only, UNKNOWN, type Value } from '../values/values.ts';
import { evaluate } from './evaluate.ts';
import { noteRescue } from './fallbacks.ts';
import type { Frame, Jump } from './frame.ts';
import { outcomesOf } from './guards.ts';
import { overwrite } from './variables.ts';

/** Walks of a loop once no further variable is filled. Paging makes a new value at every turn, and no new type. */
const MAX_TURNS = 3;

interface Arm extends Pick<Frame, 'facts' | 'completion'> {
  value: Value;
  written: Map<Cell, Value>;
}

/** Walks one alternative, then puts the frame back as it was. `begun` is one that may have run in part before it. */
function walkArm(frame: Frame, node: Node | undefined, known: Facts, begun?: Arm): Arm {
  const { facts, journal } = frame;
  const written = new Map<Cell, Value>();
  frame.journal = written;
  frame.facts = both(facts, known);
  for (const [cell, value] of begun?.written ?? []) overwrite(frame, cell, join(cell.value, value));
  for (const { cell, value } of known.narrowed ?? []) overwrite(frame, cell, value);
  const value = node ? evaluate(frame, node) : UNKNOWN;
  const arm = { value, written, facts: frame.facts, completion: frame.completion };
  for (const [cell, before] of written) {
    written.set(cell, cell.value);
    cell.value = before;
  }
  frame.facts = facts;
  frame.journal = journal;
  frame.completion = 'normal';
  return arm;
}

/** An arm that returns leaves nothing behind, so what follows an early return knows the opposite of its guard. */
function merge(frame: Frame, arms: Arm[]): void {
  const staying = arms.filter(({ completion }) => completion !== 'return');
  for (const cell of new Set(staying.flatMap(({ written }) => [...written.keys()]))) {
    overwrite(frame, cell, joinAll(staying.map(({ written }) => written.get(cell) ?? cell.value)));
  }
  const going = staying.filter(({ completion }) => completion === 'normal');
  if (going.length === 0) frame.completion = staying.length > 0 ? 'jump' : 'return';
  else if (going.length < arms.length || arms.length === 1)
    frame.facts = going.map(({ facts }) => facts).reduce(eitherOf);
}

export function evaluateIf(frame: Frame, node: NodeOf<'if'>): Value {
  const { whenTrue, whenFalse } = outcomesOf(frame, evaluate(frame, node.test));
  const arms = [walkArm(frame, node.whenTrue, whenTrue), walkArm(frame, node.whenFalse, whenFalse)];
  merge(frame, arms);
  return joinAll(arms.map(({ value }) => value));
}

export function evaluateTry(frame: Frame, node: NodeOf<'try'>): Value {
  const { findings, movingReads } = frame.activation;
  const [findingsBefore, readsBefore] = [findings.length, movingReads.length];
  const body = walkArm(frame, node.body, NO_FACTS);
  // Only in Python does a missing field raise the error that a handler falls back from.
  const isFallback = frame.module.semantics.missingMemberThrows;
  const [tried, absent] = [findings.slice(findingsBefore), movingReads.slice(readsBefore)];
  const known = isFallback && absent.length > 0 ? { ...NO_FACTS, absent } : NO_FACTS;
  const handlers = node.handlers.map((handler) => walkArm(frame, handler, known, body));
  if (isFallback) noteRescue(tried, movingReads.slice(readsBefore + absent.length));
  const finalizer = node.finalizer && walkArm(frame, node.finalizer, NO_FACTS, body);
  merge(frame, [body, ...handlers]);
  for (const [cell, value] of finalizer?.written ?? []) {
    if (!body.written.has(cell)) overwrite(frame, cell, value);
  }
  return UNKNOWN;
}

export function evaluateBreakable(frame: Frame, node: NodeOf<'breakable'>): Value {
  const { facts, jumps: outer } = frame;
  const jumps: Jump[] = [];
  frame.jumps = jumps;
  let carried = node.repeats ? carriedValues(frame) : [];
  for (let turn = 1; ; turn++) {
    evaluate(frame, node.body);
    frame.facts = facts;
    // An arm that jumped out may hide behind a later one that returns, so what follows is always walked.
    frame.completion = 'normal';
    for (const { cell, value } of jumps) overwrite(frame, cell, join(cell.value, value));
    if (!node.repeats) break;
    // A turn that adds a provider's value leaves it for the next to read.
    const before = carried;
    carried = carriedValues(frame);
    const hasMore = turn < MAX_TURNS && sizeOf(carried) > sizeOf(before);
    if (carried.length <= before.length && !hasMore) break;
  }
  frame.jumps = outer;
  outer?.push(...jumps.filter(({ isFar }) => isFar));
  return UNKNOWN;
}

export function evaluateJump(frame: Frame, { isFar = false }: NodeOf<'jump'>): Value {
  frame.jumps?.push(...carriedValues(frame).map(({ cell }) => ({ cell, value: cell.value, isFar })));
  frame.completion = 'jump';
  return UNKNOWN;
}

/** The function's variables that hold a provider's values, and how many each holds. */
function carriedValues({ scope, program }: Frame): { cell: Cell; count: number }[] {
  const carried = [];
  for (let at: Scope | undefined = scope; at; at = at.home && at.parent) {
    for (const cell of at.variables.fields.values()) {
      const count = held('trail', [contentOf(cell)]).filter((trail) => program.contracts.carries(trail)).length;
      if (count > 0) carried.push({ cell, count });
    }
  }
  return carried;
}

function sizeOf(carried: { count: number }[]): number {
  return carried.reduce((sum, { count }) => sum + count, 0);
}

export function evaluateLogical(frame: Frame, node: Extract<Node, { left: Node }>): Value {
  const left = evaluate(frame, node.left);
  const first = outcomesOf(frame, left);
  const isAnd = node.kind === 'and';
  const arm = walkArm(frame, node.right, isAnd ? first.whenTrue : first.whenFalse);
  if (arm.written.size > 0) merge(frame, [arm, walkArm(frame, undefined, NO_FACTS)]);
  const second = outcomesOf(frame, arm.value);
  const whenTrue = (isAnd ? both : eitherOf)(first.whenTrue, second.whenTrue);
  // Whichever part of `a && a.replacement` was empty, the replacement is not there.
  const absent = [...first.whenFalse.absent, ...second.whenFalse.absent];
  const failed = (isAnd ? eitherOf : both)(first.whenFalse, second.whenFalse);
  const whenFalse = absent.length > 0 ? { ...failed, absent } : failed;
  const kept = isAnd ? only('affected', left) : left;
  const value = join(kept, arm.value).filter(({ kind }) => kind !== 'test');
  return whenTrue === NO_FACTS && whenFalse === NO_FACTS ? value : [...value, { kind: 'test', whenTrue, whenFalse }];
}
