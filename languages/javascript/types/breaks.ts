// The problems that the application has with the new release and does not have with the old one.
import type TypeScript from 'typescript';
import { ts } from '../../../diff/sdk/typescript/compiler.ts';
import type { TypeBreak } from '../../type-check.ts';
import { isCallee, isInvocation } from './application/syntax.ts';
import { mayStillWork, mustBeMended, uncoveredCalls, wasOfPackage } from './comparison/behind.ts';
import { withoutDeadEnds } from './comparison/dead-ends.ts';
import { ifOffered, newFaultsIn } from './comparison/excuses.ts';
import { silentLosses } from './comparison/losses.ts';
import { isDueToMarkupTypes } from './comparison/markup.ts';
import { originalOf } from './comparison/originals.ts';
import { hasLostItsTypes, isOnlyStricter } from './comparison/retyped.ts';
import { type FoundProblem as Found, problemsIn } from './comparison/sides.ts';
import { refusedUntypedArguments } from './comparison/untyped-arguments.ts';
import type { Inspection } from './rules/inspection.ts';
import { codeInBrief } from './rules/wording.ts';

type Node = TypeScript.Node;

export interface ProblemsCompared {
  breaks: TypeBreak[];
  /** The uses of which the new release shows nothing. */
  unseen: TypeBreak[];
  /** What is called on a value that comes from a break. */
  hiddenCalls: ReadonlySet<Node>;
}

/** The compiler says that no overload matches at each option that any of them refuses. A rule names the one at fault. */
function withoutVague(faults: Found[]): Found[] {
  const explained = new Set(faults.filter(({ kind }) => kind === 'argument').map(({ subject }) => subject));
  const isVague = ({ message, at }: Found) =>
    message.startsWith('No overload matches') && explained.has(ts.findAncestor(at, isInvocation));
  return faults.filter((fault) => !isVague(fault));
}

/** The first that is certain, with what the others know of the name. */
function oneForEachLine(breaks: TypeBreak[]): TypeBreak[] {
  const byLine = new Map<string, TypeBreak>();
  for (const each of breaks.toSorted((a, b) => Number(a.isDoubt ?? 0) - Number(b.isDoubt ?? 0))) {
    const key = `${each.line} ${each.file}`;
    const first = byLine.get(key) ?? each;
    const suggestions = first.suggestions ?? (first.name === each.name ? each.suggestions : undefined);
    byLine.set(key, { ...first, suggestions });
  }
  return [...byLine.values()].sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
}

/** `unpatched` is the result for the original code, where `next` has patched files. */
export function compareProblems(old: Inspection, next: Inspection, unpatched?: ProblemsCompared): ProblemsCompared {
  const sides = { old, next };
  const inspected = withoutDeadEnds(sides);
  const byFile = inspected.map((file) => [file, problemsIn(file, next)] as const);
  const found = byFile.flatMap(([, problems]) => problems);
  const placeOf = (node: Node) => next.context.files.placeOf(node.getSourceFile(), node.getStart());
  const asBreak = ({ at, message, name, suggestions, isDoubt }: Found): TypeBreak => ({
    ...placeOf(at),
    message,
    name,
    suggestions: suggestions?.length ? suggestions : undefined,
    isDoubt,
  });
  const faults = byFile
    .flatMap(([file, problems]) => newFaultsIn(file, problems, sides))
    .concat(refusedUntypedArguments(inspected, sides))
    .filter((fault) => !isDueToMarkupTypes(fault, sides) && !isOnlyStricter(fault, sides));
  const own = withoutVague(faults.flatMap((fault) => ifOffered(fault, sides)));
  const causes = new Map(own.toReversed().map((problem) => [problem.loses, problem]));
  const behindBreaks = found.filter(({ behind }) => behind && causes.has(behind));
  const behind = behindBreaks.flatMap((problem) => {
    const cause = causes.get(problem.behind);
    if (!cause || !mustBeMended(problem, cause, sides)) return [];
    const place = placeOf(cause.at);
    const isOpen = problem.isDoubt || mayStillWork(problem, sides);
    const advice = isOpen ? ' Check it again once that is fixed.' : '';
    const message = `It depends on \`${cause.name ?? codeInBrief(cause.at)}\`, which breaks at ${place.file}:${place.line}.${advice}`;
    return { ...asBreak(problem), message, behind: place, isDoubt: cause.isDoubt || isOpen || undefined };
  });
  const uncovered = unpatched ? uncoveredCalls(found, unpatched.hiddenCalls, sides) : [];
  const asOwnBreak = (problem: Found): TypeBreak =>
    problem.isDoubt && uncovered.some(({ at }) => at === problem.at)
      ? { ...asBreak(problem), isUncovered: true }
      : asBreak(problem);
  // The old release's types led to these, and the new one's end before them although nothing fails there.
  const cutOff = found.filter(
    (problem) =>
      problem.behind &&
      !problem.isDoubt &&
      !causes.has(problem.behind) &&
      originalOf(problem.subject, old) &&
      wasOfPackage(problem, old),
  );
  const silent = [...silentLosses(inspected, found, sides), ...uncovered];
  return {
    breaks: oneForEachLine([...own.map(asOwnBreak), ...behind, ...silent.map(asOwnBreak)]),
    unseen: [...found.filter((each) => each.kind === 'unseen' || hasLostItsTypes(each, sides)), ...cutOff].map(asBreak),
    hiddenCalls: new Set(behindBreaks.flatMap(({ subject }) => (subject && isCallee(subject) ? subject : []))),
  };
}
