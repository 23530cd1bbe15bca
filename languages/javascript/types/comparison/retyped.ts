// The types of two releases may differ in ways that their code does not, above all where one gains or loses its
// declarations and so the two have different authors. The releases' JavaScript is therefore asked too.
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInvocation, lastNameOf } from '../application/syntax.ts';
import { type NpmRelease, SCRIPT_FILE } from '../releases/release.ts';
import { type BothSides, type FoundProblem, isPackageSymbol, oldMemberOf } from './sides.ts';

/** Shorter lines, such as `});`, are in any code. */
const SHORTEST_LINE = 16;
/** A rewrite keeps a few lines in a hundred, and a release that only moves on keeps most. */
const LEAST_KEPT = 0.75;
const TESTS_FOR_CALLBACK = /^(?=.*\b(?:callback|cb)\b)(?=.*(?:["']function["']|\bisFunction\())/;
/** Captures the name that is assigned to. A compiled call reads `(0, helpers.callbackify)(…)`. */
const CALLBACKIFIED = /^[\w.]*\.(\w+) = (?:\(0, )?[\w.]*\bcallbackify\b/;

const linesByRelease = new WeakMap<NpmRelease, Set<string>>();
const callbackifiedByRelease = new WeakMap<NpmRelease, string[]>();

function linesOf(release: NpmRelease): Set<string> {
  const known = linesByRelease.get(release);
  if (known) return known;
  const scripts = [...release.files.keys()].filter((file) => SCRIPT_FILE.test(file));
  const lines = scripts.flatMap((file) => release.read(file)?.split('\n') ?? []).map((line) => line.trim());
  const distinct = new Set(lines.filter((line) => line.length >= SHORTEST_LINE));
  linesByRelease.set(release, distinct);
  return distinct;
}

/** The share of the old release's lines, or of those that match, that the new one still has. */
function shareOfLinesKept(before: NpmRelease, after: NpmRelease, pattern = /./): number {
  const lines = [...linesOf(before)].filter((line) => pattern.test(line));
  return lines.filter((line) => linesOf(after).has(line)).length / (lines.length || 1);
}

function isAboutCallback({ at, subject }: FoundProblem, { next: { context } }: BothSides): boolean {
  if (!subject || !isInvocation(subject)) return false;
  const last = subject.arguments?.at(-1);
  const isOnLast =
    at === last || !subject.arguments?.some((argument) => ts.findAncestor(at, (each) => each === argument));
  return isOnLast && Boolean(context.values.of(last).type?.getCallSignatures().length);
}

function callbackifiedIn(release: NpmRelease): string[] {
  const methods =
    callbackifiedByRelease.get(release) ?? [...linesOf(release)].flatMap((line) => CALLBACKIFIED.exec(line)?.[1] ?? []);
  callbackifiedByRelease.set(release, methods);
  return methods;
}

/** As `Client.prototype.put = callbackify(Client.prototype.put)` does, for a method that is declared with a promise. */
function isCallbackAdded({ subject }: FoundProblem, release: NpmRelease): boolean {
  const method = subject && isInvocation(subject) ? lastNameOf(subject.expression) : undefined;
  return method !== undefined && callbackifiedIn(release).includes(method);
}

/** An argument that a release's types refuse, and that its code takes as it always did. */
export function isOnlyStricter(problem: FoundProblem, sides: BothSides): boolean {
  if (problem.kind !== 'argument') return false;
  const [old, next] = [sides.old.context.side, sides.next.context.side];
  const isCallback = isAboutCallback(problem, sides);
  if (isCallback && isCallbackAdded(problem, next.release)) return true;
  if (old.hasOwnTypes || !next.hasOwnTypes) return false;
  const isKept = (pattern?: RegExp) => shareOfLinesKept(old.release, next.release, pattern);
  if (isCallback) return isKept(TESTS_FOR_CALLBACK) === 1 && isKept() >= LEAST_KEPT;
  // An option that the code never names is passed on to the service as it is.
  const isPassedOn = ts.isObjectLiteralElement(problem.at) && !old.release.mentions(problem.name ?? '');
  return isPassedOn && isKept() >= LEAST_KEPT;
}

/** That a release with no types never mentions a name says nothing where the old one built that name at run time too. */
export function wasNeverMentioned({ kind, subject, name = '' }: FoundProblem, { old, next }: BothSides): boolean {
  const { release } = old.context.side;
  const isUnseen = kind === 'missing' && subject && next.problemsAt(subject).some((each) => each.kind === 'unseen');
  return Boolean(isUnseen) && linesOf(release).size > 0 && !release.mentions(name);
}

/** A member that the old release's types declared, on a value of which a release with no types shows nothing. */
export function hasLostItsTypes(problem: FoundProblem, { old, next }: BothSides): boolean {
  const isUnknown = problem.kind === 'undeclared' || problem.kind === 'untyped';
  return isUnknown && next.isUntyped && !old.isUntyped && isPackageSymbol(oldMemberOf(problem, old), old);
}
