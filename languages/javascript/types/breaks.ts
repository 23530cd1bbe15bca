// The problems that the application has with the new release and does not have with the old one.
import type TypeScript from 'typescript';
import { ts } from '../../../diff/sdk/typescript/compiler.ts';
import { folded } from '../../../text/names.ts';
import type { TypeBreak } from '../../type-check.ts';
import { applicationFileOf } from './application/files.ts';
import { isCallee, isInvocation, memberReadBy, nodesOf } from './application/syntax.ts';
import { mayStillWork, mustBeMended, wasOfPackage } from './comparison/behind.ts';
import { withoutDeadEnds } from './comparison/dead-ends.ts';
import { silentLosses } from './comparison/losses.ts';
import { isDueToMarkupTypes } from './comparison/markup.ts';
import { type BothSides, type FoundProblem as Found, oldMemberOf, spellsOut } from './comparison/sides.ts';
import type { Inspection } from './rules/inspection.ts';
import type { CodeProblem } from './rules/problem.ts';

type Node = TypeScript.Node;

export interface ProblemsCompared {
  breaks: TypeBreak[];
  /** The uses of which the new release shows nothing. */
  unseen: TypeBreak[];
  /** What only the same text with both releases can show, by `subjectOf`. */
  fromSameText: Map<string, Found>;
}

/** A patch moves code, so a problem of the original is known by its file and by what it is about. */
function subjectOf({ kind, at, name }: CodeProblem): string {
  return `${applicationFileOf(at.getSourceFile().fileName)} ${kind} ${name ?? at.getText()}`;
}

function problemsIn(file: TypeScript.SourceFile, inspection: Inspection): Found[] {
  const errors = inspection.compilerErrors(file);
  const byRules = nodesOf(file).flatMap((subject) =>
    inspection.problemsAt(subject).map((each) => ({ ...each, subject })),
  );
  return [...errors, ...byRules];
}

const isFault = ({ kind }: CodeProblem) => !['unseen', 'untyped', 'behind', 'undeclared', 'thrown'].includes(kind);

/** Options may be written in another file than their call, and a patch may have changed that file. */
const isSamePlace = (a: Node, b: Node) =>
  a === b || (a.getSourceFile() !== b.getSourceFile() && a.getText() === b.getText());

const isSame = (a: CodeProblem, b: CodeProblem) =>
  isSamePlace(a.at, b.at) && a.kind === b.kind && a.name === b.name && (a.kind !== 'call' || a.message === b.message);

/** The old side is asked only about the places where the new side has a problem. */
function withoutOld(found: Found[], file: TypeScript.SourceFile, old: Inspection): Found[] {
  const errors = found.some(({ kind }) => kind === 'compiler') ? old.compilerErrors(file) : [];
  return found.filter((problem) => {
    if (!isFault(problem)) return true;
    const before = problem.subject ? old.problemsAt(problem.subject) : errors;
    if (before.some(({ kind }) => kind === 'unseen')) return true;
    const known = before.find((each) => isSame(each, problem));
    return problem.kind === 'default' ? known !== undefined && known.message !== problem.message : !known;
  });
}

/** Each problem that the original had with the old release excuses one in its patched text. */
function withoutOriginal(found: Found[], original: TypeScript.SourceFile, old: Inspection): Found[] {
  const known = problemsIn(original, old).map(subjectOf);
  return found.filter((problem) => {
    const index = isFault(problem) ? known.indexOf(subjectOf(problem)) : -1;
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

/**
 * Where the old release has no types, or says only `any`, it has no problems to compare. A name that it never mentions
 * did not work with it, unless one of its dependencies gave it.
 */
function ifOffered(problem: Found, { old, next }: BothSides): Found[] {
  const { kind, name, message, subject, suggestions = [] } = problem;
  const { release } = old.context.side;
  const isAboutName = kind === 'missing' || (kind === 'argument' && message.includes('not among the options'));
  if (!isAboutName || !name || name === 'default') return [problem];
  const isRead = subject && memberReadBy(subject) && old.checked.includes(subject.getSourceFile());
  if (isRead ? oldMemberOf(problem, old) : !old.isUntyped) return [problem];
  if (spellsOut(release, name)) return [problem];
  if (Object.keys(release.manifest.dependencies).length === 0 || !isRead) return [];
  if (suggestions.some((other) => folded(other) === folded(name))) return [problem];
  // `promisifyAll` adds the methods that end in `Async`.
  const isAdded = name.endsWith('Async') || next.context.values.isAssigned(name);
  const mayBeLost = old.isUntyped && isCallee(subject) && !isAdded && !next.context.side.release.mentions(name);
  return mayBeLost ? [{ ...problem, isDoubt: true }] : [];
}

/** The compiler says that no overload matches at each option that any of them refuses. A rule names the one at fault. */
function withoutVague(faults: Found[]): Found[] {
  const explained = new Set(faults.filter(({ kind }) => kind === 'argument').map(({ subject }) => subject));
  const isVague = ({ message, at }: Found) =>
    message.startsWith('No overload matches') && explained.has(ts.findAncestor(at, isInvocation));
  return faults.filter((fault) => !isVague(fault));
}

/** `unpatched` is the result for the original code, where `next` has patched files. */
export function compareProblems(old: Inspection, next: Inspection, unpatched?: ProblemsCompared): ProblemsCompared {
  const { files } = next.context;
  const unmended: Found[] = [];
  const found = withoutDeadEnds({ old, next }).flatMap((file) => {
    const problems = problemsIn(file, next);
    if (old.checked.includes(file)) return withoutOld(problems, file, old);
    for (const problem of problems) {
      const before = unpatched?.fromSameText.get(subjectOf(problem));
      const { message } = before && !isFault(problem) ? before : problem;
      if (before) unmended.push({ ...problem, message, isDoubt: before.isDoubt });
    }
    const name = applicationFileOf(file.fileName);
    const original = old.checked.find(({ fileName }) => applicationFileOf(fileName) === name);
    return original ? withoutOriginal(problems, original, old) : problems;
  });
  const placeOf = (node: Node) => files.placeOf(node.getSourceFile(), node.getStart());
  const asBreak = ({ at, message, name, suggestions, isDoubt }: Found): TypeBreak => ({
    ...placeOf(at),
    message,
    name,
    suggestions: suggestions?.length ? suggestions : undefined,
    isDoubt,
  });
  const faults = found.filter((problem) => isFault(problem) && !isDueToMarkupTypes(problem, { old, next }));
  const own = withoutVague(faults.flatMap((problem) => ifOffered(problem, { old, next })));
  const causes = new Map(own.toReversed().map((problem) => [problem.loses, problem]));
  const behind = found.flatMap((problem) => {
    const cause = problem.behind && causes.get(problem.behind);
    if (!cause || !mustBeMended(problem, cause, { old, next })) return [];
    const place = placeOf(cause.at);
    const isOpen = problem.isDoubt || mayStillWork(problem, next);
    const advice = isOpen ? ' Check it again once that is fixed.' : '';
    const message = `It depends on \`${cause.name}\`, which breaks at ${place.file}:${place.line}.${advice}`;
    return { ...asBreak(problem), message, behind: place, isDoubt: cause.isDoubt || isOpen || undefined };
  });
  const losses = silentLosses(found, { old, next });
  const needsSameText = ({ kind }: Found) =>
    kind === 'default' || kind === 'call' || (kind === 'missing' && old.isUntyped);
  // The old release's types led to these, and the new one's end before them although nothing fails there.
  const cutOff = found.filter(
    (problem) =>
      problem.behind &&
      !problem.isDoubt &&
      !causes.has(problem.behind) &&
      old.checked.includes(problem.at.getSourceFile()) &&
      wasOfPackage(problem, old),
  );

  // One for each line: the first that is certain, with what the others know of the name.
  const byLine = new Map<string, TypeBreak>();
  for (const each of [...own.map(asBreak), ...behind, ...[...losses, ...unmended].map(asBreak)].sort(
    (a, b) => Number(a.isDoubt ?? 0) - Number(b.isDoubt ?? 0),
  )) {
    const key = `${each.line} ${each.file}`;
    const first = byLine.get(key) ?? each;
    const suggestions = first.suggestions ?? (first.name === each.name ? each.suggestions : undefined);
    byLine.set(key, { ...first, suggestions });
  }
  return {
    breaks: [...byLine.values()].sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line),
    unseen: [...found.filter(({ kind }) => kind === 'unseen'), ...cutOff].map(asBreak),
    fromSameText: new Map([...losses, ...own.filter(needsSameText)].map((problem) => [subjectOf(problem), problem])),
  };
}
