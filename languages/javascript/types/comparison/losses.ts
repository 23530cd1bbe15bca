// Members that the old release had and the new one lacks, where the new release's types alone do not refuse them.
import type TypeScript from 'typescript';
import { isCallee, isInvocation, nodesOf } from '../application/syntax.ts';
import { type NpmRelease, SCRIPT_FILE } from '../releases/release.ts';
import { callsPackage, membersOfErrors } from '../rules/errors.ts';
import type { Inspection } from '../rules/inspection.ts';
import { memberOfType } from '../rules/type-facts.ts';
import { type BothSides, type FoundProblem, isPackageSymbol, oldMemberOf, spellsOut } from './sides.ts';

/** The members that the package's objects had, and have no more, among those that JavaScript gets by calling it. */
function membersLost({ old, next }: BothSides): Set<string> {
  const files = next.checked.filter((file) => old.checked.includes(file) && SCRIPT_FILE.test(file.fileName));
  const resultOf = (call: TypeScript.Node, { context }: Inspection) => {
    const { type } = context.values.of(call);
    return type && context.checker.getAwaitedType(type);
  };
  const lost = files
    .flatMap(nodesOf)
    .filter(isInvocation)
    .flatMap((call) => {
      const [before, after] = [resultOf(call, old), resultOf(call, next)];
      const members = before?.getNonNullableType().getProperties() ?? [];
      const isLost = ({ name }: TypeScript.Symbol) =>
        after
          ? memberOfType(next.context.checker, after, name) === 'missing'
          : next.context.values.of(call).lostAt && !spellsOut(next.context.side.release, name);
      return members.filter((member) => isPackageSymbol(member, old) && isLost(member));
    });
  return new Set(lost.map(({ name }) => name));
}

function onUntypedValues(found: FoundProblem[], sides: BothSides): FoundProblem[] {
  const calls = found.filter(({ kind, at }) => kind === 'untyped' && SCRIPT_FILE.test(at.getSourceFile().fileName));
  const lost = calls.length > 0 ? membersLost(sides) : new Set();
  return calls
    .filter(({ name }) => lost.has(name))
    .map((problem) => {
      const message = `An object that the code gets from the package has lost \`${problem.name}\`, and this may be it.`;
      return { ...problem, message, isDoubt: true };
    });
}

/** The package's release, and those that declare the members of what a method is called on. */
function releasesBehind(read: TypeScript.Node, { context: { values, folders, side } }: Inspection): NpmRelease[] {
  const releases = (values.receiverOf(read).type?.getProperties() ?? []).flatMap(
    ({ declarations: [first] = [] }) => (first && folders.locate(first.getSourceFile().fileName)?.release) || [],
  );
  return releases.length > 0 ? [...new Set([side.release, ...releases])] : [];
}

/**
 * A type with `[key: string]: any` takes every name. A method that is written nowhere is not there all the same. One
 * that the old release did not declare either may have come from a dependency that has gone.
 */
function onOpenTypes(found: FoundProblem[], { old, next }: BothSides): FoundProblem[] {
  const { values, side } = next.context;
  const hasLostDependency = Object.keys(old.context.side.release.manifest.dependencies).some(
    (name) => !Object.hasOwn(side.release.manifest.dependencies, name),
  );
  return found.flatMap((problem) => {
    const { kind, subject, name = '' } = problem;
    if (kind !== 'undeclared' || !subject) return [];
    const member = oldMemberOf(problem, old);
    const wasMethod = member
      ? isPackageSymbol(member, old) && old.context.checker.getTypeOfSymbol(member).getCallSignatures().length > 0
      : hasLostDependency && isCallee(subject) && !values.isAssigned(name) && !name.endsWith('Async');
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
  const reads = found.filter(({ thrownBy }) => thrownBy && callsPackage(thrownBy, old.context));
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

export function silentLosses(found: FoundProblem[], sides: BothSides): FoundProblem[] {
  const ofBoth = found.filter(({ at }) => sides.old.checked.includes(at.getSourceFile()));
  return [...onOpenTypes(ofBoth, sides), ...onUntypedValues(found, sides), ...onErrors(ofBoth, sides)];
}
