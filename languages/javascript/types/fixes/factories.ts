// A class whose place a function has taken.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { wordSetOf } from '../../../rewriting/renames.ts';
import { lastNameOf } from '../application/syntax.ts';
import { type FixContext, publicMembersOf, shareKept } from './fixer.ts';

type Members = ReadonlyMap<string, TypeScript.Symbol>;

const FACTORY = /^(?:create|get|make)[A-Z]/;

/**
 * By its name, as `replayPlugin` or `createReplay` for a `Replay` that is a `Plugin`, or else as the only new function
 * that makes something like the class's instances.
 */
export function factoryOf(name: string, had: Members, has: Members, { old, next }: FixContext): string | undefined {
  const former = had.get(name);
  const type = former && old.checker.getTypeOfSymbol(former);
  const declaration = type?.getSymbol()?.valueDeclaration;
  if (!declaration || !ts.isClassDeclaration(declaration)) return undefined;
  const added = [...has].filter(([key]) => !had.has(key));
  const bases = declaration.heritageClauses?.flatMap(({ types }) => types.map((base) => lastNameOf(base.expression)));
  const names = ['', 'create', ...(bases ?? [])].map((word) => wordSetOf(`${word}.${name}`));

  const instance = type?.getConstructSignatures()[0]?.getReturnType();
  function makesInstance([key, symbol]: [string, TypeScript.Symbol]): boolean {
    const made = FACTORY.test(key) && next.checker.getTypeOfSymbol(symbol).getCallSignatures()[0]?.getReturnType();
    if (!made || publicMembersOf(instance).size < 3) return false;
    const parts = [...publicMembersOf(made).values()].map((part) => next.checker.getTypeOfSymbol(part));
    return [made, ...parts].some((each) => shareKept(instance, each) >= 0.5);
  }
  const named = added.filter(([key]) => names.includes(wordSetOf(key)));
  return onlyOf((named.length > 0 ? named : added.filter(makesInstance)).map(([key]) => key));
}
