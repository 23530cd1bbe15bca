// Conditions and `try`. Code that supports several releases uses them to keep each release from what it lacks.
import type { Node, NodeOf } from '../../../tree.ts';
import { type BodyFrame, leastCertain } from './frame.ts';
import type { ReleaseUse } from './uses.ts';
import { ANYTHING, type Certainty, type Held, unionOfHeld } from './values.ts';

/** Undefined for a value that says nothing of the release. */
function truthOf(values: Held[]): boolean | 'unknown' | undefined {
  const answers = new Set(
    values.flatMap((value) => (value.kind === 'release-test' ? [value.holds ?? ('unknown' as const)] : [])),
  );
  return answers.size > 1 ? 'unknown' : [...answers][0];
}

const testThat = (truth: boolean | 'unknown'): Held[] => [
  { kind: 'release-test', holds: truth === 'unknown' ? undefined : truth },
];

function certaintyOf(truth: ReturnType<typeof truthOf>, wanted: boolean): Certainty {
  return truth === 'unknown' ? 'perhaps' : truth === !wanted ? 'never' : 'always';
}

export function notValues(frame: BodyFrame, operand: Node): Held[] {
  const truth = truthOf(frame.evaluate(operand));
  return truth === undefined ? ANYTHING : testThat(truth === 'unknown' ? truth : !truth);
}

export function andOrValues(frame: BodyFrame, kind: 'and' | 'or', left: Node, right: Node): Held[] {
  const first = frame.evaluate(left);
  const [truth, goesOn] = [truthOf(first), kind === 'and'];
  const start = frame.current;
  const { values, end } = frame.branch(start, certaintyOf(truth, goesOn), () => frame.evaluate(right));
  frame.join([start, end]);
  if (truth !== undefined) return truth === goesOn ? values : first;
  // A test that lets the other operand decide says nothing by itself.
  if (truthOf(values) === goesOn) return ANYTHING;
  // The `{}` of `found or {}` only stands in for None.
  if (!goesOn && first.length > 0 && /^(?:\{\}|\[\])$/.test(frame.textOf(right))) return first;
  return goesOn ? values : unionOfHeld(first, values);
}

export function ifValues(frame: BodyFrame, { test, whenTrue, whenFalse }: NodeOf<'if'>): Held[] {
  const truth = truthOf(frame.evaluate(test));
  const start = frame.current;
  const arms = [whenTrue, whenFalse].map((arm) =>
    frame.branch(start, certaintyOf(truth, arm === whenTrue), () => frame.evaluate(arm)),
  );
  frame.join(arms.map(({ end }) => end));
  // What follows an arm that returns is the other arm.
  const returns = [whenTrue, whenFalse].some((arm, index) => !arms[index]?.end && /\breturn\b/.test(frame.textOf(arm)));
  if (truth !== undefined && returns && (truth === 'unknown' || !frame.current)) {
    frame.certainty = leastCertain(frame.certainty, truth === 'unknown' ? 'perhaps' : 'never');
  }
  return unionOfHeld([], ...arms.map(({ values }) => values));
}

/** Whether an `except` clause is meant for the error that this use would raise. */
function catches(clause: string, { aspect }: ReleaseUse): boolean {
  if (aspect === 'import') return /ImportError|ModuleNotFoundError|Exception\b|^except\s*$/.test(clause);
  return aspect === 'member' ? clause.includes('AttributeError') : aspect !== 'await' && clause.includes('TypeError');
}

export function tryValues(frame: BodyFrame, { body, handlers, finalizer }: NodeOf<'try'>): Held[] {
  const { uses } = frame.checking;
  const start = frame.current;
  const outer = frame.importsFrom;
  const first = uses.length;
  const clauseOf = (handler: Node) => /^[^:]*/.exec(frame.textOf(handler))?.[0] ?? '';
  if (handlers.some((handler) => /ImportError|ModuleNotFoundError/.test(clauseOf(handler)))) frame.importsFrom = first;
  const tried = frame.branch(start, 'always', () => frame.evaluate(body));
  const inBody = uses.slice(first);
  const ends = [tried.end];
  for (const handler of handlers) {
    const clause = clauseOf(handler);
    const caught = inBody.filter((use) => catches(clause, use));
    const failed = caught.filter(({ outcome }) => outcome === 'broken');
    const parts = handler.kind === 'block' ? handler.body : [handler];
    frame.join([new Map(start), tried.end]);
    for (const part of parts.slice(0, -1)) frame.evaluate(part);

    // A handler for a release that lacks what this one has.
    const isForOthers = failed.length === 0 && caught.length > 0 && !/Exception\b|^except\s*$/.test(clause);
    const certainty = !isForOthers ? 'always' : caught.every(({ aspect }) => aspect === 'import') ? 'never' : 'perhaps';
    const next = uses.length;
    const { end } = frame.branch(frame.current, certainty, () =>
      parts.slice(-1).flatMap((part) => frame.evaluate(part)),
    );
    const inHandler = uses.slice(next);
    if (failed.length === 0) {
      const triesImports = caught.some(({ aspect }) => aspect === 'import');
      for (const use of inHandler) if (triesImports && use.aspect === 'import') use.certainty = 'never';
    } else if (isAlternative(frame.textOf(handler), failed, inHandler)) {
      for (const use of inBody) use.certainty = 'never';
      ends[0] = undefined;
    } else {
      for (const use of failed) if (use.aspect !== 'import') use.certainty = leastCertain(use.certainty, 'perhaps');
    }
    ends.push(end);
  }
  frame.importsFrom = outer;
  frame.join(ends);
  if (finalizer) {
    const { current } = frame;
    const { end } = frame.branch(current ?? start, 'always', () => frame.evaluate(finalizer));
    frame.current = current && end;
  }
  return [];
}

/** Whether a handler does what failed in another way. One that goes without, or gives up, does not. */
function isAlternative(handler: string, failed: ReleaseUse[], inHandler: ReleaseUse[]): boolean {
  if (inHandler.some(({ outcome }) => outcome === 'broken')) return false;
  const isImport = failed.some(({ aspect }) => aspect === 'import');
  if (inHandler.some(({ aspect }) => !isImport || aspect === 'import')) return true;
  return (
    isImport && failed.every(({ name }) => new RegExp(String.raw`^\s*(?:from|import) .*\b${name}\b`, 'm').test(handler))
  );
}
