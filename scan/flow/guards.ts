// Conditions that say which webhook event is being handled, or that a replacement field is absent.

import type { Guard } from '../contract/guard.ts';
import { duringEvents, eitherOf, NO_FACTS } from '../values/facts.ts';
import { type Constant, joinAll, layersOf, only, type Test, textsOf, UNKNOWN, type Value } from '../values/values.ts';
import { noteTest } from './fallbacks.ts';
import { report } from './findings.ts';
import type { Frame } from './frame.ts';
import { noteMention } from './handovers.ts';
import { doubtKeyComparison, doubtPresenceTest } from './implicit-reads.ts';

/** Stands for the text before the first dot, as a member that no program can spell. */
export const FIRST_PART = '%first';

const NO_TEST: Test = { kind: 'test', whenTrue: NO_FACTS, whenFalse: NO_FACTS };

export function outcomesOf(frame: Frame, value: Value): Test {
  const tests = only('test', value);
  if (tests.length === 0) {
    const absent = only('trail', value).filter((trail) => frame.program.contracts.isMoving(trail));
    for (const field of absent) noteTest(frame, field, value);
    return absent.length === 0 ? NO_TEST : { ...NO_TEST, whenFalse: { ...NO_FACTS, absent } };
  }
  // A predicate that also returns a plain `true` or `false` tells less than its one test.
  const may = (outcome: boolean) => only('constant', value).some((constant) => Boolean(constant.value) === outcome);
  const whenTrue = may(true) ? NO_FACTS : tests.map((test) => test.whenTrue).reduce(eitherOf);
  const whenFalse = may(false) ? NO_FACTS : tests.map((test) => test.whenFalse).reduce(eitherOf);
  return { kind: 'test', whenTrue, whenFalse };
}

export function negate(frame: Frame, value: Value): Value {
  const { whenTrue, whenFalse } = outcomesOf(frame, value);
  return whenTrue === whenFalse ? UNKNOWN : [{ kind: 'test', whenTrue: whenFalse, whenFalse: whenTrue }];
}

/** `left == right`, or `right in left`. */
export function evaluateComparison(frame: Frame, how: 'equals' | 'contains', left: Value, right: Value): Value {
  if (how === 'contains') {
    const options = optionsOf(left);
    if (options.length > 0) return testAgainst(frame, right, options);
    const guard = testPart(frame, left, right, '*{}*');
    doubtPresenceTest(frame, left, right);
    // Otherwise it asks whether an object has a field, which is as good as testing the field.
    return guard.length > 0
      ? guard
      : only('trail', left).flatMap((trail) => textsOf(right).map((name) => trail.member(name)));
  }
  // A case of `switch (true)`.
  if (left.length === 1 && only('constant', left)[0]?.value === true) return right;
  const [subject, other] = only('trail', left).length > 0 ? [left, right] : [right, left];
  const options = only('constant', other);
  doubtKeyComparison(frame, left, right);
  if (options.length > 0 && options.every(({ value }) => value === null)) return negate(frame, subject);
  const test = testAgainst(frame, subject, options);
  // A name that may hold any of several values excludes none of them by being unequal.
  return options.length > 1 ? only('test', test).map((atom) => ({ ...atom, whenFalse: NO_FACTS })) : test;
}

/** `startsWith` and its kin. `{}` in `form` stands for the text that is looked for. */
export function testPart(frame: Frame, subject: Value, part: Value, form: string): Value {
  const options = [...only('constant', part), ...optionsOf(part)];
  return testAgainst(frame, subject, options, form);
}

function optionsOf(collection: Value): Constant[] {
  const items = only('constant', joinAll(only('list', collection).flatMap(({ items }) => items)));
  const fields = only('struct', collection)
    .flatMap(layersOf)
    .flatMap(({ fields }) => [...fields]);
  return [
    ...items,
    ...fields.flatMap(([value, { key }]) => (key ? { kind: 'constant' as const, value, at: key } : [])),
  ];
}

function testAgainst(frame: Frame, subject: Value, options: Constant[], form = '{}'): Value {
  const texts = options.filter(({ value }) => typeof value === 'string');
  if (texts.length === 0) return UNKNOWN;
  const whole = only('trail', subject).find(({ name }) => name === FIRST_PART)?.parent;
  if (whole) return testAgainst(frame, [whole], options, '{}.*');
  const { contracts } = frame.program;
  const patterns = texts.map(({ value }) => form.replace('{}', () => String(value)));
  for (const trail of only('trail', subject)) {
    const guard = contracts.guardOn(trail, patterns);
    for (const { value, at } of trail.parent && form === '{}' ? texts : [])
      noteMention(
        frame,
        String(value),
        [trail.parent ?? trail],
        { at, expression: at.span, facts: frame.facts },
        trail.name,
      );
    if (form === '{}') report(frame, contracts.comparison(trail, texts, frame.facts, guard !== undefined));
    if (!guard) continue;
    if (guard.reveals) reveal(frame, guard.reveals, texts);
    return [{ kind: 'test', whenTrue: duringEvents(guard.types), whenFalse: { ...NO_FACTS, except: guard.types } }];
  }
  return form === '{}' ? testTag(frame, subject, patterns) : UNKNOWN;
}

/** Any other union of a provider's is narrowed for the one value that is tested. */
function testTag({ program }: Frame, subject: Value, values: string[]): Value {
  const tags = only('trail', subject).flatMap(({ parent, name }) => {
    const trail =
      parent?.step.kind === 'cast' && program.contracts.isTagged(parent.parent, name) ? parent.parent : parent;
    return trail && name !== undefined && program.contracts.isTagged(trail, name) ? { trail, name, values } : [];
  });
  const known = (isAmong: boolean) => ({ ...NO_FACTS, tags: tags.map((tag) => ({ ...tag, isAmong })) });
  return tags.length > 0 ? [{ kind: 'test', whenTrue: known(true), whenFalse: known(false) }] : UNKNOWN;
}

function reveal(frame: Frame, { trail, ...what }: NonNullable<Guard['reveals']>, [first]: Constant[]): void {
  if (trail.revealed || !first) return;
  trail.revealed = { ...what, at: first.at };
  frame.program.contracts.forgetTypes();
  frame.program.unsettle();
}
