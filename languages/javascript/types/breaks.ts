// The problems that the application has with the new release and does not have with the old one.
import type TypeScript from 'typescript';
import type { TypeBreak } from '../../type-check.ts';
import { applicationFileOf } from './application/files.ts';
import { isCallee, isInvocation, nodesOf } from './application/syntax.ts';
import type { Inspection } from './rules/inspection.ts';
import type { CodeProblem } from './rules/problem.ts';
import { memberOfType } from './rules/type-facts.ts';

type Node = TypeScript.Node;

/** A problem, with the node that the rule was asked about. */
type Found = CodeProblem & { subject?: Node };

export interface ProblemsCompared {
  breaks: TypeBreak[];
  /** The uses of which the new release shows nothing. */
  unseen: TypeBreak[];
}

function problemsIn(file: TypeScript.SourceFile, inspection: Inspection): Found[] {
  const errors = inspection.compilerErrors(file);
  const byRules = nodesOf(file).flatMap((subject) =>
    inspection.problemsAt(subject).map((each) => ({ ...each, subject })),
  );
  return [...errors, ...byRules];
}

const isFault = ({ kind }: CodeProblem) => !['unseen', 'untyped', 'behind'].includes(kind);

const isSame = (a: CodeProblem, b: CodeProblem) => a.at === b.at && a.kind === b.kind && a.name === b.name;

/** The old side is asked only about the places where the new side has a problem. */
function withoutOld(found: Found[], file: TypeScript.SourceFile, old: Inspection): Found[] {
  const errors = found.some(({ kind }) => kind === 'compiler') ? old.compilerErrors(file) : [];
  return found.filter((problem) => {
    if (!isFault(problem)) return true;
    const known = (problem.subject ? old.problemsAt(problem.subject) : errors).find((each) => isSame(each, problem));
    return problem.kind === 'default' ? known !== undefined && known.message !== problem.message : !known;
  });
}

/** A patch moves code, so a problem of the original is known by what it is about. Each excuses one problem. */
function withoutOriginal(found: Found[], original: TypeScript.SourceFile, old: Inspection): Found[] {
  const keyOf = ({ kind, at, name }: CodeProblem) => `${kind} ${name ?? at.getText()}`;
  const known = problemsIn(original, old).map(keyOf);
  return found.filter((problem) => {
    const index = isFault(problem) ? known.indexOf(keyOf(problem)) : -1;
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
}

/** With no types, the old release has no problems to compare. A name that it never mentions did not work with it. */
function wasOffered({ kind, name, message }: Found, old: Inspection): boolean {
  const isAboutName = kind === 'missing' || (kind === 'argument' && message.includes('not among the options'));
  return !isAboutName || !name || name === 'default' || !old.isUntyped || old.context.side.release.mentions(name);
}

/** A call behind a break counts where it was a call of the package, and not of a list or a string that it gave. */
function wasOfPackage({ at, subject }: Found, old: Inspection): boolean {
  if (!subject || !old.checked.includes(at.getSourceFile())) return true;
  const { type, isOpaque } = old.context.values.of(subject);
  if (isOpaque) return old.context.side.release.mentions(at.getText());
  const symbols = [type?.getSymbol(), old.context.checker.getSymbolAtLocation(at)];
  return symbols.some((symbol) =>
    symbol?.declarations?.some((each) => old.context.folders.has(each.getSourceFile().fileName)),
  );
}

/**
 * A step such as `.setTitle()` on an instance of a lost class, where the new release still has that step. Such a class
 * was usually renamed, and then only the line that names it must be mended.
 */
function isKeptBuilderStep({ subject, name }: Found, lostClass: string | undefined, old: Inspection, next: Inspection) {
  if (!subject || !name || !isCallee(subject) || !old.checked.includes(subject.getSourceFile())) return false;
  const { values } = old.context;
  const types = [values.receiverOf(subject).type, values.of(subject.parent).type];
  return (
    types.every((type) => type && type.getSymbol()?.name === lostClass) && next.context.side.release.mentions(name)
  );
}

/** The members that the package's objects had, and have no more, among those that JavaScript gets by calling it. */
function membersLost(old: Inspection, next: Inspection): Set<string> {
  const files = next.checked.filter((file) => old.checked.includes(file) && /\.[cm]?jsx?$/.test(file.fileName));
  const resultOf = (call: Node, { context }: Inspection) => {
    const { type } = context.values.of(call);
    return type && context.checker.getAwaitedType(type);
  };
  const isOfPackage = ({ declarations = [] }: TypeScript.Symbol) =>
    declarations.some((each) => old.context.folders.has(each.getSourceFile().fileName));
  const lost = files
    .flatMap(nodesOf)
    .filter(isInvocation)
    .flatMap((call) => {
      const [before, after] = [resultOf(call, old), resultOf(call, next)];
      const members = before?.getNonNullableType().getProperties().filter(isOfPackage) ?? [];
      return members.filter(({ name }) => after && memberOfType(next.context.checker, after, name) === 'missing');
    });
  return new Set(lost.map(({ name }) => name));
}

export function compareProblems(old: Inspection, next: Inspection): ProblemsCompared {
  const { files } = next.context;
  const found = next.checked.flatMap((file) => {
    const problems = problemsIn(file, next);
    if (old.checked.includes(file)) return withoutOld(problems, file, old);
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
  const own = found.filter((problem) => isFault(problem) && wasOffered(problem, old));
  const behind = found.flatMap((problem) => {
    const cause = problem.behind && own.find(({ loses }) => loses === problem.behind);
    if (!cause || !wasOfPackage(problem, old) || isKeptBuilderStep(problem, cause.name, old, next)) return [];
    const place = placeOf(cause.at);
    const message = `It depends on \`${cause.name}\`, which breaks at ${place.file}:${place.line}.`;
    return { ...asBreak(problem), message, behind: place, isDoubt: cause.isDoubt };
  });

  const untyped = found.filter(
    ({ kind, at }) => kind === 'untyped' && /\.[cm]?jsx?$/.test(at.getSourceFile().fileName),
  );
  const lost = untyped.length > 0 ? membersLost(old, next) : new Set();
  const doubts = untyped
    .filter(({ name }) => lost.has(name))
    .map((problem) => {
      const message = `An object that the code gets from the package has lost \`${problem.name}\`, and this may be it.`;
      return { ...asBreak(problem), message, isDoubt: true };
    });
  // The old release's types led to these, and the new one's end before them although nothing fails there.
  const cutOff = found.filter(
    (problem) =>
      problem.behind &&
      !own.some(({ loses }) => loses === problem.behind) &&
      old.checked.includes(problem.at.getSourceFile()) &&
      wasOfPackage(problem, old),
  );

  // One for each line: the first that is certain, with what the others know of the name.
  const byLine = new Map<string, TypeBreak>();
  for (const each of [...own.map(asBreak), ...behind, ...doubts].sort(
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
  };
}
