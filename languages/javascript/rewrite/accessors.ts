// Functions that read a member from either place. In TypeScript they state the shapes themselves, since neither the
// old SDK's types nor the new one's have both.
import { literalOf } from '../../../diff/graph/resolve.ts';
import { camelCase } from '../../../text/names.ts';
import { type Edit, insertion } from '../../rewriting/edits.ts';
import { accessorComment, type Move, type PathStep, wasNullable } from '../../rewriting/move.ts';
import type { ScriptFile } from './file.ts';

export function newPlace(file: ScriptFile, { steps }: Move, receiver: string, optional: boolean): string {
  return receiver + steps.map(({ key }, at) => file.member(key, optional || at > 0)).join('');
}

/** What follows the receiver to reach the new place, with `?.` only where the types ask for it. */
export function plainPath(file: ScriptFile, { steps }: Move, optional: boolean): string {
  const mayBeEmpty = (step: PathStep | undefined) =>
    step ? Boolean(step.key) && (step.optional || step.nullable) : optional;
  return steps.map(({ key }, at) => file.member(key, mayBeEmpty(steps[at - 1]))).join('');
}

/** The old place comes first where it can, so that today's payloads are read exactly as before. */
export function eitherPlace(file: ScriptFile, move: Move, receiver: string, optional: boolean): string {
  const old = receiver + file.member(move.name, optional);
  const moved = newPlace(file, move, receiver, optional);
  if (!wasNullable(move)) return `${old} ?? ${moved}`;
  // To a database client, null clears a column and undefined leaves it.
  const isAlwaysThere = move.was?.variants.some(({ type }) => type === 'null') && !move.was.optional && !optional;
  return isAlwaysThere ? `${old} ?? ${moved} ?? null` : `${moved} ?? ${old}`;
}

/** The member's type as the file could write it, if it can. */
export function writtenTypeOf(file: ScriptFile, { was }: Move): string | undefined {
  const names = was?.variants.map(({ type, name }) => {
    if (typeof type === 'string') return type === 'unknown' ? undefined : type;
    const literal = literalOf(type);
    if (literal !== undefined) return /^[\w.:/ -]*$/.test(String(literal)) ? literalText(file, literal) : undefined;
    const root = /^(\w+)[\w.]*$/.exec(name ?? '')?.[1];
    return root && new RegExp(`^import [^;'"]*\\b${root}\\b`, 'm').test(file.text) ? name : undefined;
  });
  if (!names?.length || names.includes(undefined)) return undefined;
  const nullLast = names.toSorted((a, b) => Number(a === 'null') - Number(b === 'null'));
  return [...new Set([...nullLast, ...(was?.optional ? ['undefined'] : [])])].join(' | ');
}

function literalText(file: ScriptFile, literal: string | number | boolean): string {
  return typeof literal === 'string' ? file.quoted(literal) : String(literal);
}

interface Accessor {
  name: string;
  move: Move;
  /** It takes null and undefined too. */
  optional: boolean;
  type: string | undefined;
}

export class ScriptAccessors {
  readonly #byChange = new Map<string, Accessor>();

  constructor(private readonly file: ScriptFile) {}

  /** The function's name. One caller that is `untyped` makes it give `any`, which is what that caller had before. */
  nameFor(move: Move, { optional = false, untyped = false } = {}): string {
    const key = `${move.site.changeId} ${optional}`;
    const words = `${optional ? 'optional_' : ''}${move.name}`;
    const accessor = this.#byChange.get(key) ?? {
      name: this.file.declare([`${words}_of`, `${words}_of_${move.noun}`].map(camelCase)),
      move,
      optional,
      type: writtenTypeOf(this.file, move),
    };
    if (untyped) accessor.type = undefined;
    this.#byChange.set(key, accessor);
    return accessor.name;
  }

  /** An expression that reads the member from a receiver which can be repeated. */
  read(move: Move, receiver: string, optional = false): string {
    if (move.isPast) return receiver + plainPath(this.file, move, optional);
    if (!this.file.isTyped) return eitherPlace(this.file, move, receiver, optional);
    return `${this.nameFor(move, { optional })}(${receiver})`;
  }

  /** A copy of an object with its members back in their old places. */
  completed(moves: Move[], receiver: string, optional = false): string {
    const { file } = this;
    const members = moves
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
      .map((move) => `${file.key(move.name)}: ${this.read(move, receiver, optional)}`);
    return `{ ...${receiver}, ${members.join(', ')} }`;
  }

  /** Declarations are hoisted, so at the end of the file they move no other line. */
  edits(): Edit[] {
    const declarations = [...this.#byChange.values()].reverse().map((accessor) => `\n\n${this.#declaration(accessor)}`);
    return [insertion(this.file.text.trimEnd().length, declarations.join(''))];
  }

  #declaration({ name, move, optional, type: known }: Accessor): string {
    const { file } = this;
    const { indent, semicolon: end } = file;
    const parameter = camelCase(move.noun);
    const returning = (receiver: string) => {
      const read = eitherPlace(file, move, receiver, optional);
      if (read.length < 70) return [`return ${read}${end}`];
      return ['return (', ...read.split(/(?<=\?\?) /).map((part) => indent + part), `)${end}`];
    };
    const declaration = (signature: string, body: string[]) =>
      [
        `/** ${accessorComment(move, file.source)} */`,
        `function ${signature} {`,
        ...body.map((line) => indent + line),
        '}',
      ].join('\n');
    if (!file.isTyped) return declaration(`${name}(${parameter})`, returning(parameter));

    const isList = move.was?.variants.some(({ type }) => typeof type === 'object' && 'array' in type);
    const type = known ?? (isList ? 'any[]' : 'any');
    const [first, ...rest] = move.steps;
    const inner = rest.reduceRight((held, { key }) => {
      return key
        ? `{ ${file.key(key)}?: ${held} }`
        : held.includes('|') && !held.endsWith('}')
          ? `(${held})[]`
          : `${held}[]`;
    }, type);
    const members = [`${file.key(move.name)}: ${type}`, `${file.key(first?.key ?? '')}?: ${inner}`];
    const orNothing = optional ? ' | undefined' : '';
    const shapes = [
      `const fields = ${parameter} as {`,
      ...members.map((member) => indent + member + end),
      `}${orNothing}${end}`,
    ];
    const signature = `${name}(${parameter}: unknown): ${type}${known && !known.endsWith('undefined') ? orNothing : ''}`;
    return declaration(signature, [...shapes, ...returning('fields')]);
  }
}
