// What the two sides of an upgrade are asked when a problem of the new one is judged.
import type TypeScript from 'typescript';
import { memberReadBy, nodesOf } from '../application/syntax.ts';
import { DECLARATION_FILE, type NpmRelease } from '../releases/release.ts';
import type { Inspection } from '../rules/inspection.ts';
import type { CodeProblem } from '../rules/problem.ts';
import { memberOfValue } from '../rules/subclasses.ts';
import { originalOf } from './originals.ts';

/** A problem, with the node that the rule was asked about. */
export type FoundProblem = CodeProblem & { subject?: TypeScript.Node };

export interface BothSides {
  old: Inspection;
  next: Inspection;
}

export function isPackageSymbol(symbol: TypeScript.Symbol | undefined, { context }: Inspection): boolean {
  return symbol?.declarations?.some((each) => context.folders.has(each.getSourceFile().fileName)) ?? false;
}

export function spellsOut(release: NpmRelease, name: string): boolean {
  return release.mentions(name, DECLARATION_FILE) || release.mentions(name);
}

/** Where a problem is about a member that is read: that member as the old side has it. */
export function oldMemberOf({ subject, name }: FoundProblem, old: Inspection): TypeScript.Symbol | undefined {
  const read = subject && memberReadBy(subject) && originalOf(subject, old);
  if (!read || !name) return undefined;
  const { type } = old.context.values.receiverOf(read);
  const member = type && memberOfValue(old.context.checker, type, name);
  return typeof member === 'object' ? member : undefined;
}

/** The package's release, and those that declare the members of what a method is called on. */
export function releasesBehind(
  read: TypeScript.Node,
  { context: { values, folders, side } }: Inspection,
): NpmRelease[] {
  const releases = (values.receiverOf(read).type?.getProperties() ?? []).flatMap(
    ({ declarations: [first] = [] }) => (first && folders.locate(first.getSourceFile().fileName)?.release) || [],
  );
  return releases.length > 0 ? [...new Set([side.release, ...releases])] : [];
}

/** Whether the code itself may give an object this method. `promisifyAll` adds those that end in `Async`. */
export function isAddedByCode(name: string, { context }: Inspection): boolean {
  return name.endsWith('Async') || context.values.isAssigned(name);
}

export function problemsIn(file: TypeScript.SourceFile, inspection: Inspection): FoundProblem[] {
  const errors = inspection.compilerErrors(file);
  const byRules = nodesOf(file).flatMap((subject) =>
    inspection.problemsAt(subject).map((each) => ({ ...each, subject })),
  );
  return [...errors, ...byRules];
}

export const isFault = ({ kind }: CodeProblem) =>
  !['unseen', 'untyped', 'behind', 'undeclared', 'thrown'].includes(kind);
