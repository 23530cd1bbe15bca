// What the two sides of an upgrade are asked when a problem of the new one is judged.
import type TypeScript from 'typescript';
import { memberReadBy } from '../application/syntax.ts';
import { DECLARATION_FILE, type NpmRelease } from '../releases/release.ts';
import type { Inspection } from '../rules/inspection.ts';
import type { CodeProblem } from '../rules/problem.ts';
import { memberOfValue } from '../rules/subclasses.ts';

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

/** Where a problem is about a member that is read: that member as the old side has it. A patched file has none. */
export function oldMemberOf({ subject, name }: FoundProblem, old: Inspection): TypeScript.Symbol | undefined {
  if (!subject || !name || !memberReadBy(subject) || !old.checked.includes(subject.getSourceFile())) return undefined;
  const { type } = old.context.values.receiverOf(subject);
  const member = type && memberOfValue(old.context.checker, type, name);
  return typeof member === 'object' ? member : undefined;
}
