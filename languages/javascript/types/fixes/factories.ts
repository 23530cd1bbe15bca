// A class, or a function that made a client, whose place a new function has taken.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { wordSetOf } from '../../../rewriting/renames.ts';
import { lastNameOf } from '../application/syntax.ts';
import { type FixContext, hasBehaviour, publicMembersOf, shareKept } from './fixer.ts';

type Members = ReadonlyMap<string, TypeScript.Symbol>;

const FACTORY = /^(?:create|get|make)[A-Z]/;

/** The only new function that makes what an old one did, from options of the same names. */
function sameMakerOf(old: TypeScript.Signature, added: [string, TypeScript.Symbol][], context: FixContext) {
  const isAlike = (a: TypeScript.Type | undefined, b: TypeScript.Type | undefined) =>
    Math.min(publicMembersOf(a).size, publicMembersOf(b).size) > 1 && Math.max(shareKept(a, b), shareKept(b, a)) >= 0.5;
  const made = context.old.checker.getAwaitedType(old.getReturnType());
  const makers = added.filter(([key, symbol]) => {
    const { checker } = context.next;
    const [signature] = FACTORY.test(key) ? checker.getTypeOfSymbol(symbol).getCallSignatures() : [];
    if (!signature?.parameters.length || old.parameters.length === 0) return false;
    const takesSame = isAlike(old.getTypeParameterAtPosition(0), signature.getTypeParameterAtPosition(0));
    const result = checker.getAwaitedType(signature.getReturnType());
    return takesSame && isAlike(made, result) && hasBehaviour(result, context.next);
  });
  return onlyOf(makers.map(([key]) => key));
}

/**
 * By its name, as `replayPlugin` or `createReplay` for a `Replay` that is a `Plugin`, or else as the only new function
 * that makes something like the class's instances.
 */
export function factoryOf(name: string, had: Members, has: Members, context: FixContext): string | undefined {
  const { old, next } = context;
  const former = had.get(name);
  const type = former && old.checker.getTypeOfSymbol(former);
  const declaration = type?.getSymbol()?.valueDeclaration;
  const added = [...has].filter(([key]) => !had.has(key));
  const [signature] = former && !(former.flags & ts.SymbolFlags.ClassMember) ? (type?.getCallSignatures() ?? []) : [];
  if (!declaration || !ts.isClassDeclaration(declaration)) return signature && sameMakerOf(signature, added, context);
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
