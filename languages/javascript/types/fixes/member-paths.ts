// Where a member that an object no longer has may have gone.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { onlyOf } from '../../../rewriting/fix.ts';
import { isFillerName, respellingOf, tellingWordsOf, wordSetOf } from '../../../rewriting/renames.ts';
import { armsOf, kindOfType } from '../rules/type-facts.ts';
import { documentedSuccessorOf } from './documented.ts';
import { sameExportIn } from './export-names.ts';
import { factoryOf } from './factories.ts';
import { absenceOf, type FixContext, hasBehaviour, isSameKind, publicMembersOf, shareKept } from './fixer.ts';

type Type = TypeScript.Type;

/** With no `key`, the first item of a list. */
export interface MemberStep {
  key?: string;
  type: Type;
  absence?: ReturnType<typeof absenceOf>;
}

export interface LostMember {
  name: string;
  /** The object that lacks it, and what that was in the old release, if it had types. */
  holder: Type;
  holderBefore?: Type;
  /** What the code calls the object. */
  holderName: string;
  advice: string[];
}

/** An object that keeps this share of another's members stands for it. */
const MOST_MEMBERS = 0.6;

function stepsAlong(path: string, holder: Type, { next }: FixContext): MemberStep[] | undefined {
  const steps: MemberStep[] = [];
  for (const [, key] of path.matchAll(/([^.[\]]+)|\[0?\]/g)) {
    const from = steps.at(-1)?.type ?? holder;
    const member = key === undefined ? undefined : publicMembersOf(from).get(key);
    const item = key === undefined ? from.getNonNullableType().getNumberIndexType() : undefined;
    const type = member ? next.checker.getTypeOfSymbol(member) : item;
    if (!type) return undefined;
    steps.push({ key, type, absence: member && absenceOf(member) });
  }
  return steps[0]?.key ? steps : undefined;
}

/** The members that are always an object or a list, or nothing. An id that may be expanded to an object is neither. */
function partsOf(holder: Type, { next: { checker } }: FixContext): [key: string, type: Type][] {
  return [...publicMembersOf(holder)].flatMap(([key, member]): [string, Type][] => {
    const type = checker.getTypeOfSymbol(member);
    const isPart = armsOf(type).every((arm) => /^(?:object|list)$/.test(kindOfType(checker, arm) ?? ''));
    return isPart ? [[key, type]] : [];
  });
}

/** The member that now holds what the whole object used to be, as `data` does in `{ data, error }`. */
export function wrapperIn(holder: Type, before: Type | undefined, context: FixContext): MemberStep | undefined {
  const had = publicMembersOf(before);
  const nameOf = (type: Type | undefined) =>
    type
      ?.getNonNullableType()
      .getSymbol()
      ?.name.replace(/^__.*|^Array$/, '');
  const isNamesake = (type: Type) =>
    Boolean(nameOf(before)) && nameOf(type) === nameOf(before) && nameOf(holder) !== nameOf(before);
  const isWhole = ([key, type]: [string, Type]) =>
    !had.has(key) && (isNamesake(type) || shareKept(before, type) >= MOST_MEMBERS);
  const keys = partsOf(holder, context).flatMap((part) => (isWhole(part) ? part[0] : []));
  // `cacheType` only says something about `cache`.
  const key = keys.find((each) => keys.every((other) => other.startsWith(each)));
  return key === undefined ? undefined : stepsAlong(key, holder, context)?.[0];
}

/** `me` becomes `members.me`, where `members` had no `me` before, or had the very method that the whole object had. */
function inOnePart({ name, holder, holderBefore }: LostMember, context: FixContext): string | undefined {
  const { checker } = context.old;
  const former = publicMembersOf(holderBefore).get(name);
  const formOf = (method: TypeScript.Symbol | undefined) => {
    const [signature] = method ? checker.getTypeOfSymbol(method).getCallSignatures() : [];
    const result = signature && checker.typeToString(signature.getReturnType());
    return signature && `${signature.parameters.map((parameter) => parameter.name)} ${result}`;
  };
  const hadAnother = (key: string) => {
    const part = publicMembersOf(holderBefore).get(key);
    const namesake = part && publicMembersOf(checker.getTypeOfSymbol(part)).get(name);
    // `listNotes()` on the whole may be about more than it is on a part, but an id says what a call is about.
    const isSame = /^\w*id[, ]/i.test(formOf(former) ?? '') && formOf(namesake) === formOf(former);
    return namesake && !isSame;
  };
  const isObject = (type: Type) => armsOf(type).every((arm) => kindOfType(context.next.checker, arm) === 'object');
  const parts = partsOf(holder, context).filter(
    ([key, type]) => isObject(type) && publicMembersOf(type).has(name) && !hadAnother(key),
  );
  // A part's own `update` or `get` acts on that part, and is not the one that the whole object had.
  if (formOf(former) && tellingWordsOf(name).length === 1) return undefined;
  return holderBefore && onlyOf(parts.map(([key]) => `${key}.${name}`));
}

/** `updateUser` becomes `users.update`, and `createChatCompletion` becomes `chat.completions.create`. */
function asResourceAndVerb({ name, holder, holderName }: LostMember, context: FixContext): string | undefined {
  const words = tellingWordsOf(name, holderName);
  const below = (type: Type, depth: number): string[] =>
    partsOf(type, context)
      .filter(([key]) => tellingWordsOf(key).some((word) => words.includes(word)))
      .flatMap(([key, part]) =>
        [...publicMembersOf(part).keys(), ...(depth > 1 ? below(part, depth - 1) : [])].map((rest) => `${key}.${rest}`),
      );
  return onlyOf(below(holder, 2).filter((path) => wordSetOf(path, holderName) === wordSetOf(name, holderName)));
}

/** `mediaAttachments` becomes `media`, where that is a new resource with the same methods. */
function asShortenedResource({ name, holder, holderBefore }: LostMember, context: FixContext): string | undefined {
  const had = publicMembersOf(holderBefore);
  const former = had.get(name);
  const before = former && context.old.checker.getTypeOfSymbol(former);
  const isShortened = (key: string) => tellingWordsOf(key).every((word) => tellingWordsOf(name).includes(word));
  const resources = partsOf(holder, context).filter(
    ([key, type]) =>
      !had.has(key) &&
      !isFillerName(key) &&
      isShortened(key) &&
      shareKept(type, before) >= MOST_MEMBERS &&
      hasBehaviour(type, context.next, 1),
  );
  return onlyOf(resources.map(([key]) => key));
}

/** `Integrations.Http` becomes `httpIntegration`. */
export function asOneName({ name, holder, holderBefore }: LostMember, inner: string): string | undefined {
  const added = [...publicMembersOf(holder).keys()].filter((key) => !publicMembersOf(holderBefore).has(key));
  return holderBefore && onlyOf(added.filter((key) => wordSetOf(key) === wordSetOf(`${name}.${inner}`)));
}

/** The likeliest first. Each leads to the kind of value that the member held. */
export function pathsTo(lost: LostMember, context: FixContext): MemberStep[][] {
  const { name, holder, holderBefore, holderName, advice } = lost;
  const had = publicMembersOf(holderBefore);
  const former = had.get(name);
  const added = [...publicMembersOf(holder).keys()].filter((key) => !had.has(key));
  const wrapper = wrapperIn(holder, holderBefore, context);
  const paths = [
    wrapper && `${wrapper.key}.${name}`,
    ...advice,
    respellingOf(name, { added, all: [...publicMembersOf(holder).keys()] }, holderName),
    documentedSuccessorOf(name, had, publicMembersOf(holder)),
    asResourceAndVerb(lost, context),
    holderBefore && sameExportIn(name, holderBefore, holder, context),
    factoryOf(name, had, publicMembersOf(holder), context),
    inOnePart(lost, context),
    asShortenedResource(lost, context),
  ];
  return [...new Set(paths)].flatMap((path) => {
    const steps = (path && stepsAlong(path, holder, context)) || [];
    const [first, last] = [steps[0], steps.at(-1)];
    if (!first || !last || !isSameKind(former && context.old.checker.getTypeOfSymbol(former), last.type, context))
      return [];
    // What was always sent is now inside a part that need not be. Such a part is usually sent only on request.
    const wasRequired = former && !(former.flags & ts.SymbolFlags.Optional);
    const isOnRequest = wasRequired && first !== last && first.absence === 'optional' && first.key !== wrapper?.key;
    return isOnRequest ? [] : [steps];
  });
}

/** As code, without the dot before the first key. */
export function writtenPath(steps: MemberStep[]): string {
  return steps
    .map(({ key }, index) => {
      const mayStop = steps[index - 1]?.absence !== undefined;
      if (key === undefined) return mayStop ? '?.[0]' : '[0]';
      return index === 0 ? key : `${mayStop ? '?' : ''}.${key}`;
    })
    .join('');
}
