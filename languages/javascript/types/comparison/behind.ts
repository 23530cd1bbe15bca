// Which uses of a value that comes from a break must be mended with it.
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isCallee, memberReadBy } from '../application/syntax.ts';
import { DECLARATION_FILE } from '../releases/release.ts';
import type { Inspection } from '../rules/inspection.ts';
import { originalOf } from './originals.ts';
import {
  type BothSides,
  type FoundProblem,
  isAddedByCode,
  isPackageSymbol,
  oldMemberOf,
  releasesBehind,
  spellsOut,
} from './sides.ts';

/** A call behind a break counts where it was a call of the package, and not of a list or a string that it gave. */
export function wasOfPackage({ at, subject }: FoundProblem, old: Inspection): boolean {
  const original = originalOf(subject, old);
  if (!original) return true;
  const { checker, values, side } = old.context;
  const { type, isOpaque, lostAt } = values.of(original);
  // The types may lack what the JavaScript has.
  if (isOpaque || (lostAt === original && releasesBehind(original, old).length > 0))
    return side.release.mentions(at.getText());
  const named = checker.getSymbolAtLocation(memberReadBy(original) ?? original);
  return [type?.getSymbol(), named].some((each) => isPackageSymbol(each, old));
}

/**
 * A step such as `.setTitle()` on an instance of a lost class, where the new release still has that step. Such a class
 * was usually renamed, and then only the line that names it must be mended.
 */
function isKeptBuilderStep({ subject, name }: FoundProblem, lostClass: string | undefined, { old, next }: BothSides) {
  const step = originalOf(subject, old);
  if (!step || !name || !isCallee(step)) return false;
  const { values } = old.context;
  const types = [values.receiverOf(step).type, values.of(step.parent).type];
  return (
    types.every((type) => type && type.getSymbol()?.name === lostClass) && next.context.side.release.mentions(name)
  );
}

/** A field or an option whose name the new release lacks, or one of a wrapper such as `Response<T>` that it lacks. */
function hasGoneToo(problem: FoundProblem, { old, next }: BothSides): boolean {
  const { subject, name = '' } = problem;
  const isGone = (word: string) => !spellsOut(next.context.side.release, word);
  if (!subject || !memberReadBy(subject)) return isGone(name) && spellsOut(old.context.side.release, name);
  const member = oldMemberOf(problem, old);
  if (!isPackageSymbol(member, old)) return false;
  const owner = member?.declarations?.[0]?.parent;
  const isWrapper = owner && ts.isInterfaceDeclaration(owner) && owner.typeParameters;
  return isGone(name) || (isWrapper ? isGone(owner.name.text) : false);
}

/** A call of a function that the new release has in another module. Only its import must be mended. */
function callsMovedFunction({ at }: FoundProblem, { context: { side } }: Inspection): boolean {
  const { release } = side;
  if (!ts.isIdentifier(at) || !ts.isCallExpression(at.parent) || !release.mentions(at.text, DECLARATION_FILE))
    return false;
  const declaration = new RegExp(`\\b(?:function|const) ${at.text.replaceAll('$', '\\$')}\\s*[(<:]`);
  return [...release.files.keys()].some(
    (file) => DECLARATION_FILE.test(file) && declaration.test(release.read(file) ?? ''),
  );
}

export function mustBeMended(problem: FoundProblem, cause: FoundProblem, sides: BothSides): boolean {
  if (problem.isDoubt) return hasGoneToo(problem, sides);
  const isKept = () => isKeptBuilderStep(problem, cause.name, sides) || callsMovedFunction(problem, sides.next);
  return wasOfPackage(problem, sides.old) && !isKept();
}

/** A method that the new release still has may be right again once the break before it is mended. */
export function mayStillWork(problem: FoundProblem, { old, next }: BothSides): boolean {
  const { name } = problem;
  if (name === undefined) return false;
  const { release } = next.context.side;
  // One that the old types lacked may be missing from the new ones too.
  const read = originalOf(problem.subject, old);
  const wasUndeclared = read && old.context.values.of(read).lostAt === read;
  return release.mentions(name, DECLARATION_FILE) || Boolean(wasUndeclared && release.mentions(name));
}

/**
 * The calls that a break had hidden until a patch mended it, and that the new release does not resolve. That they did
 * not resolve before is no excuse, since they are now made on another value.
 */
export function uncoveredCalls(
  problems: FoundProblem[],
  hidden: ReadonlySet<unknown>,
  { old, next }: BothSides,
): FoundProblem[] {
  return problems.flatMap((problem) => {
    const { kind, subject, name = '' } = problem;
    const isUnknown = kind === 'untyped' || kind === 'undeclared';
    if (hidden.size === 0 || (kind !== 'missing' && !isUnknown)) return [];
    if (!hidden.has(originalOf(subject, old)) || isAddedByCode(name, next)) return [];
    if (!isUnknown) return { ...problem, isDoubt: true };
    const isLost = wasOfPackage(problem, old) && !spellsOut(next.context.side.release, name);
    return isLost
      ? { ...problem, message: `The release neither declares nor mentions \`${name}\`.`, isDoubt: true }
      : [];
  });
}
