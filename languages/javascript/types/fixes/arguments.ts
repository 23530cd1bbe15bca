// Arguments that the new release takes in another arrangement. Each value keeps its name, which is that of its old
// parameter or its key, and goes to the new parameter or key of that name:
// `post(to, text)` to `post({ to, text })`, or `get(threadId, runId)` to `get(runId, { thread_id: threadId })`.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { folded, wordsOf } from '../../../../text/names.ts';
import { indentAt, indentUnit, replacing } from '../../../rewriting/edits.ts';
import { type CodeFix, onlyOf } from '../../../rewriting/fix.ts';
import { tellingWordsOf } from '../../../rewriting/renames.ts';
import { isInvocation, lastNameOf, writtenName } from '../application/syntax.ts';
import { refusedCall } from '../rules/arguments.ts';
import { armsOf, isUnknownType, kindOfType } from '../rules/type-facts.ts';
import { callAt, callBefore, type FixContext, type Fixer, publicMembersOf, signaturesAt, spanOfNode } from './fixer.ts';

type Node = TypeScript.Node;

interface NamedValue {
  /** Absent for a spread. */
  name?: string;
  value?: string;
  /** Where it was a member of an object. */
  member?: Node;
}

function valuesIn(argument: Node, parameter: string | undefined): NamedValue[] {
  if (!ts.isObjectLiteralExpression(argument)) return [{ name: parameter, value: argument.getText() }];
  return argument.properties.map((member) => {
    const value = ts.isPropertyAssignment(member)
      ? member.initializer
      : ts.isShorthandPropertyAssignment(member) && member;
    return { name: writtenName(member.name), value: value ? value.getText() : undefined, member };
  });
}

/** On several lines where one of its members had a line of its own, which keeps their comments. */
function objectOf(entries: [key: string, NamedValue][], call: Node): string {
  const written = entries.map(([key, { name, value, member }]) => {
    if (member && (key === name || !name)) return member.getText();
    return key === value ? key : `${key}: ${value}`;
  });
  const leading = entries.map(([, { member }]) => member?.getFullText().slice(0, member.getLeadingTriviaWidth()) ?? '');
  const onOwnLine = entries.find((_, index) => leading[index]?.includes('\n'))?.[1].member;
  if (!onOwnLine) return `{ ${written.join(', ')} }`;
  const { text } = call.getSourceFile();
  const indent = indentAt(text, onOwnLine.getStart());
  const lines = written.map(
    (code, index) => `${leading[index]?.includes('\n') ? leading[index] : `\n${indent}`}${code},`,
  );
  return `{${lines.join('')}\n${indent.slice(indentUnit(text, '  ').length)}}`;
}

/** The new arguments, or nothing if a value has no place. */
function arranged(given: NamedValue[], signature: TypeScript.Signature, call: Node, { next }: FixContext) {
  const left = new Set(given);
  const wordsOf = (name: string) => tellingWordsOf(name, next.side.release.manifest.name).join(' ');
  const namesake = (name: string, others: string[]) =>
    others.find((other) => folded(other) === folded(name)) ??
    onlyOf(others.filter((other) => wordsOf(name) !== '' && wordsOf(other) === wordsOf(name)));
  const types = signature.parameters.map((_, index) => signature.getTypeParameterAtPosition(index));
  const isObject = (arm: TypeScript.Type) => kindOfType(next.checker, arm) === 'object';
  const armsAt = (index: number) => types.slice(index, index + 1).flatMap(armsOf);

  const whole = signature.parameters.map(({ name }, index) => {
    const fitting = [...left].filter(({ member, value }) => value && !(member && armsAt(index).every(isObject)));
    const found = namesake(
      name,
      fitting.flatMap((each) => each.name ?? []),
    );
    const taken = found === undefined ? undefined : fitting.find((each) => each.name === found);
    return taken && left.delete(taken) ? taken.value : undefined;
  });
  const all = whole.map((value, index) => {
    // What takes one object or a list of them is given the one.
    const arms = armsAt(index).filter((arm) => !next.checker.isArrayLikeType(arm));
    if (value !== undefined || arms.length === 0 || !arms.every(isObject)) return value;
    const keys = arms.flatMap((arm) => [...publicMembersOf(arm).keys()]);
    const entries = [...left].flatMap((each): [string, NamedValue][] => {
      // What is spread may hold any key, so it can only stay together with all the rest.
      const key = each.name === undefined ? (each.member && index === 0 ? '' : undefined) : namesake(each.name, keys);
      return key !== undefined && (each.value || !each.name || key === each.name) && left.delete(each)
        ? [[key, each]]
        : [];
    });
    return entries.length > 0 ? objectOf(entries, call) : undefined;
  });
  const used = all.slice(0, all.findLastIndex((each) => each !== undefined) + 1);
  const isSplit = given.some(({ name }) => !name) && used.length > 1;
  return left.size === 0 && !used.includes(undefined) && !isSplit ? used : undefined;
}

const commentsIn = (code: string) => code.match(/\/[/*]/g)?.length ?? 0;

export const rearrangedArguments: Fixer = (node, context) => {
  const call = callAt(node);
  if (!call || refusedCall(call, context.next).length === 0) return [];
  const given = [...(call.arguments ?? [])];
  const [first, last] = [given[0], given.at(-1)];
  if (!first || !last || given.some(ts.isSpreadElement)) return [];
  const original = callBefore(call, context);
  const resolved = original && context.old.checker.getResolvedSignature(original);
  const former = [resolved, ...signaturesAt(original, context.old)].find(
    (signature) => signature && signature.parameters.length >= given.length,
  );
  const values = given.flatMap((argument, index) => valuesIn(argument, former?.parameters[index]?.name));
  const span = { start: first.getStart(), end: last.end };
  const before = call.getSourceFile().text.slice(span.start, span.end);
  const shapeOf = (codes: string[]) => codes.map((code) => (code.startsWith('{') ? '{}' : code)).join();

  return signaturesAt(call, context.next).flatMap((signature): CodeFix[] => {
    const codes = arranged(values, signature, call, context)?.map(String);
    const text = codes?.join(', ');
    const isSame = codes && shapeOf(codes) === shapeOf(given.map((argument) => argument.getText()));
    if (!text || isSame || commentsIn(text) !== commentsIn(before)) return [];
    const title = `Pass the arguments of ${lastNameOf(call.expression) ?? 'the call'} in their new form`;
    return [{ at: span.start, title, edits: [{ ...span, text }] }];
  });
};

/** `connect(redisUrl)` becomes `connect({ url: redisUrl })`, where the old release did not declare what it took. */
export const argumentAsOption: Fixer = (node, context) => {
  const { next, old } = context;
  const call = callAt(node);
  const [argument, other] = call?.arguments ?? [];
  const name = argument && !other && !isInvocation(argument) ? lastNameOf(argument) : undefined;
  if (!call || !argument || !name || refusedCall(call, next).length === 0) return [];
  const endsIn = (whole: string, key: string) => ` ${wordsOf(whole).join(' ')}`.endsWith(` ${wordsOf(key).join(' ')}`);
  const declared = signaturesAt(callBefore(call, context), old).flatMap((signature) => {
    const [first] = signature.parameters;
    return first && !isUnknownType(signature.getTypeParameterAtPosition(0)) ? first.name : [];
  });
  const keys = signaturesAt(call, next)
    .flatMap((signature) => (signature.parameters.length > 0 ? armsOf(signature.getTypeParameterAtPosition(0)) : []))
    .filter((arm) => kindOfType(next.checker, arm) === 'object')
    .flatMap((arm) => [...publicMembersOf(arm).keys()]);
  const key = onlyOf(keys.filter((each) => endsIn(name, each)));
  if (!key || (declared.length > 0 && !declared.some((each) => endsIn(each, key)))) return [];
  const code = argument.getText();
  const edits = [replacing(spanOfNode(argument), key === code ? `{ ${key} }` : `{ ${key}: ${code} }`)];
  const assumptions = [`\`${name}\` is what the option \`${key}\` takes, as its name suggests.`];
  return [{ at: argument.getStart(), title: `Pass ${name} as the option ${key}`, edits, assumptions }];
};
