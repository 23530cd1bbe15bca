// A problem of the new side is no break where the code had it with the old release too.
import type TypeScript from 'typescript';
import { folded } from '../../../../text/names.ts';
import { isCallee, memberReadBy } from '../application/syntax.ts';
import type { Inspection } from '../rules/inspection.ts';
import type { CodeProblem } from '../rules/problem.ts';
import { isLostAtRunTime } from './losses.ts';
import { originalFileOf, originalOf } from './originals.ts';
import { wasNeverMentioned } from './retyped.ts';
import {
  type BothSides,
  type FoundProblem,
  isAddedByCode,
  isFault,
  oldMemberOf,
  problemsIn,
  spellsOut,
} from './sides.ts';

type Node = TypeScript.Node;
/** Gives the same problem on the old side. */
type TwinFinder = (problem: FoundProblem) => FoundProblem | undefined;

/** Options may be written in another file than their call, and a patch may have changed that file. */
const isSamePlace = (a: Node, b: Node) =>
  a === b || (a.getSourceFile() !== b.getSourceFile() && a.getText() === b.getText());

const isSameFault = (a: CodeProblem, b: CodeProblem) =>
  a.kind === b.kind && a.name === b.name && (a.kind !== 'call' || a.message === b.message);

/** The old side is asked only about the places where the new side has a problem. */
function twinsInSameText(file: TypeScript.SourceFile, old: Inspection): TwinFinder {
  let errors: CodeProblem[] | undefined;
  return (problem) => {
    const { subject, at } = problem;
    if (!subject) errors ??= old.compilerErrors(file);
    const before = subject ? old.problemsAt(subject) : errors;
    const twin = before?.find((each) => isSamePlace(each.at, at) && isSameFault(each, problem));
    return twin && { ...twin, subject };
  };
}

/** A patch rewrites code, so each problem of the original stands for one that is about the same thing. */
function twinsInOriginal(original: TypeScript.SourceFile, old: Inspection): TwinFinder {
  let known: FoundProblem[] | undefined;
  return (problem) => {
    known ??= problemsIn(original, old);
    const isTwin = (each: CodeProblem) =>
      isSameFault(each, problem) && (each.name || each.at.getText() === problem.at.getText());
    const index = known.findIndex(isTwin);
    return index < 0 ? undefined : known.splice(index, 1)[0];
  };
}

function isExcusedBy(twin: FoundProblem | undefined, problem: FoundProblem, sides: BothSides): boolean {
  if (problem.kind === 'default') return !twin || twin.message === problem.message;
  if (!twin) return false;
  const wasUnseen = twin.subject && sides.old.problemsAt(twin.subject).some(({ kind }) => kind === 'unseen');
  return !wasUnseen && !isLostAtRunTime(problem, sides);
}

/** The faults among a file's problems that the old side does not have. */
export function newFaultsIn(file: TypeScript.SourceFile, problems: FoundProblem[], sides: BothSides): FoundProblem[] {
  const faults = problems.filter(isFault);
  const original = originalFileOf(file, sides.old);
  if (!original) return faults;
  const twinOf = original === file ? twinsInSameText(file, sides.old) : twinsInOriginal(original, sides.old);
  return faults.filter((fault) => !isExcusedBy(twinOf(fault), fault, sides));
}

/**
 * Where the old release has no types, or says only `any`, it has no problems to compare. A name that it never mentions
 * did not work with it, unless one of its dependencies gave it.
 */
export function ifOffered(problem: FoundProblem, { old, next }: BothSides): FoundProblem[] {
  const { kind, name, message, subject, suggestions = [] } = problem;
  const { release } = old.context.side;
  const isAboutName = kind === 'missing' || (kind === 'argument' && message.includes('not among the options'));
  if (!isAboutName || !name || name === 'default') return [problem];
  const isRead = subject && memberReadBy(subject);
  // What a patch has written was never meant for the old release.
  if (isRead && !originalOf(subject, old)) return [problem];
  if (isRead ? oldMemberOf(problem, old) : !old.isUntyped)
    return wasNeverMentioned(problem, { old, next }) ? [] : [problem];
  if (spellsOut(release, name)) return [problem];
  if (Object.keys(release.manifest.dependencies).length === 0 || !isRead) return [];
  if (suggestions.some((other) => folded(other) === folded(name))) return [problem];
  const mayBeLost =
    old.isUntyped && isCallee(subject) && !isAddedByCode(name, next) && !next.context.side.release.mentions(name);
  return mayBeLost ? [{ ...problem, isDoubt: true }] : [];
}
