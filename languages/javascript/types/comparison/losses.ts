// Members that the old release had and the new one lacks, where the new release's types alone do not refuse them.
import type TypeScript from 'typescript';
import { isCallee, isInvocation, memberReadBy, nodesOf, writtenName } from '../application/syntax.ts';
import { SCRIPT_FILE } from '../releases/release.ts';
import { callsPackage, membersOfErrors } from '../rules/errors.ts';
import type { Inspection } from '../rules/inspection.ts';
import { memberOfType } from '../rules/type-facts.ts';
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

/** The members that the package's objects had, and have no more, among those that JavaScript gets by calling it. */
function membersLost(files: TypeScript.SourceFile[], { old, next }: BothSides): Set<string> {
  const resultOf = (call: TypeScript.Node | undefined, { context }: Inspection) => {
    const { type } = context.values.of(call);
    return type && context.checker.getAwaitedType(type);
  };
  const lost = files
    .flatMap((file) => nodesOf(file).filter(isInvocation).filter(next.carriersIn(file)))
    .flatMap((call) => {
      const [before, after] = [resultOf(originalOf(call, old), old), resultOf(call, next)];
      const members = before?.getNonNullableType().getProperties() ?? [];
      const isLost = ({ name }: TypeScript.Symbol) =>
        after
          ? memberOfType(next.context.checker, after, name) === 'missing'
          : next.context.values.of(call).lostAt && !spellsOut(next.context.side.release, name);
      return members.filter((member) => isPackageSymbol(member, old) && isLost(member));
    });
  return new Set(lost.map(({ name }) => name));
}

/** Such a call may be in any script that the package reaches by name, as the value that it is made on was not followed. */
function onUntypedValues(inspected: TypeScript.SourceFile[], sides: BothSides): FoundProblem[] {
  const isScript = ({ fileName }: TypeScript.SourceFile) => SCRIPT_FILE.test(fileName);
  const lost = membersLost(inspected.filter(isScript), sides);
  const reads = lost.size > 0 ? sides.next.checked.filter(isScript).flatMap(nodesOf) : [];
  return reads
    .filter((node) => lost.has(writtenName(memberReadBy(node)) ?? ''))
    .flatMap((subject) => sides.next.problemsAt(subject).map((problem) => ({ ...problem, subject })))
    .filter(({ kind }) => kind === 'untyped')
    .map((problem) => {
      const message = `An object that the code gets from the package has lost \`${problem.name}\`, and this may be it.`;
      return { ...problem, message, isDoubt: true };
    });
}

/**
 * A type with `[key: string]: any` takes every name. A method that is written nowhere is not there all the same. One
 * that the old release did not declare either may have come from a dependency that has gone.
 */
function onOpenTypes(found: FoundProblem[], { old, next }: BothSides): FoundProblem[] {
  const { side } = next.context;
  const hasLostDependency = Object.keys(old.context.side.release.manifest.dependencies).some(
    (name) => !Object.hasOwn(side.release.manifest.dependencies, name),
  );
  return found.flatMap((problem) => {
    const { kind, subject, name = '' } = problem;
    if (kind !== 'undeclared' || !subject || !originalOf(subject, old)) return [];
    const member = oldMemberOf(problem, old);
    const wasMethod = member
      ? isPackageSymbol(member, old) && old.context.checker.getTypeOfSymbol(member).getCallSignatures().length > 0
      : hasLostDependency && isCallee(subject) && !isAddedByCode(name, next);
    const releases = wasMethod ? releasesBehind(subject, next) : [];
    if (releases.length === 0 || releases.some((release) => spellsOut(release, name))) return [];
    return {
      ...problem,
      message: `The release neither declares nor mentions \`${name}\`.`,
      isDoubt: !member || undefined,
    };
  });
}

function onErrors(found: FoundProblem[], { old, next }: BothSides): FoundProblem[] {
  const reads = found.filter(({ thrownBy }) => {
    const guarded = originalOf(thrownBy, old);
    return guarded && callsPackage(guarded, old.context);
  });
  if (reads.length === 0) return [];
  const [before, after] = [membersOfErrors(old.checked, old.context), membersOfErrors(next.checked, next.context)];
  // That a release exports no errors says nothing, unless it has also left its HTTP client.
  const isLost = (name = '') => before.has(name) && !after.has(name) && (after.size > 0 || name === 'response');
  return reads
    .filter(({ name }) => isLost(name))
    .map((problem) => {
      const message = `The package's errors have lost \`${problem.name}\`, and this may be one of them.`;
      return { ...problem, message, isDoubt: true };
    });
}

/** Types that are kept apart from the code, as in `@types`, often lack methods that the code has. */
export function isLostAtRunTime({ kind, subject, name = '' }: FoundProblem, { old, next }: BothSides): boolean {
  if (kind !== 'missing' || !subject || !memberReadBy(subject) || !isCallee(subject)) return false;
  const releases = isAddedByCode(name, next) ? [] : releasesBehind(subject, next);
  return (
    releases.length > 0 &&
    old.context.side.release.mentions(name) &&
    !releases.some((release) => spellsOut(release, name))
  );
}

export function silentLosses(
  inspected: TypeScript.SourceFile[],
  found: FoundProblem[],
  sides: BothSides,
): FoundProblem[] {
  return [...onOpenTypes(found, sides), ...onUntypedValues(inspected, sides), ...onErrors(found, sides)];
}
