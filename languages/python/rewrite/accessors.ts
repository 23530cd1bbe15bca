// Functions that read a member from either place, in the way that the code read it.

import { snakeCase } from '../../../text/names.ts';
import { freshName, indentUnit, quoteOf } from '../../rewriting/edits.ts';
import {
  accessorComment,
  isIdentifier,
  type Move,
  type PathStep,
  RESERVED,
  type SourceText,
} from '../../rewriting/move.ts';

/** `a.b`, `a["b"]`, `a.get("b")` and `getattr(a, "b")`. */
export type Style = 'attribute' | 'key' | 'get' | 'getattr';

/** On an SDK object that is also a dictionary, these attributes are the dictionary's methods. */
const DICTIONARY_METHOD = /^(items|keys|values|get|pop|update|copy|clear)$/;

export const isAttribute = (name: string) => isIdentifier(name) && !RESERVED.test(name);

export class PythonAccessors {
  readonly declarations: string[] = [];
  readonly #names = new Map<string, string>();
  readonly #quote: string;

  /** `dictionaries` says whether the SDK's objects are taken to be dictionaries too. */
  constructor(
    private readonly source: SourceText,
    private readonly dictionaries: boolean,
  ) {
    this.#quote = quoteOf(source.text.replaceAll('"""', ''));
  }

  quoted(text: string): string {
    return this.#quote + text + this.#quote;
  }

  /** What follows the receiver to reach the new place. Undefined where a step on the way may be missing or None. */
  plainPath({ steps }: Move, style: Style): string | undefined {
    const mayStop = steps.slice(0, -1).some(({ key, optional, nullable }) => key && (optional || nullable));
    if (mayStop || style === 'get' || style === 'getattr') return undefined;
    const byKey = style === 'key' || (this.dictionaries && steps.some(({ key = '' }) => DICTIONARY_METHOD.test(key)));
    return steps.reduce(
      (path, step) => this.#step(path, step, byKey || !isAttribute(step.key ?? ''), false, 'None'),
      '',
    );
  }

  nameFor(move: Move, style: Style): string {
    const key = `${move.site.changeId} ${style}`;
    const known = this.#names.get(key);
    if (known) return known;
    const words = snakeCase(move.name).replaceAll('-', '_');
    const names =
      style === 'get' || style === 'getattr' ? [`_get_${words}`] : [`_${words}_of`, `_${words}_of_${move.noun}`];
    const name = freshName([this.source.text, ...this.#names.values()].join(' '), names);
    this.#names.set(key, name);
    this.declarations.unshift(this.#declaration(name, move, style));
    return name;
  }

  #declaration(name: string, move: Move, style: Style): string {
    const indent = indentUnit(this.source.text, '    ');
    const { noun } = move;
    const key = this.quoted(move.name);
    const byKey = style === 'key' || style === 'get';
    const isLenient = style === 'get' || style === 'getattr';
    const isShadowed = this.dictionaries && move.steps.some(({ key = '' }) => DICTIONARY_METHOD.test(key));
    const body = [
      `"""${accessorComment(move, this.source)}"""`,
      byKey ? `if ${key} in ${noun}:` : `if hasattr(${noun}, ${key}):`,
      `${indent}return ${byKey ? `${noun}[${key}]` : `${noun}.${move.name}`}`,
      ...this.#descent(move, byKey || isShadowed, isLenient),
    ];
    // A file that has `Any` at hand is likely checked by a tool that asks for annotations.
    const isAnnotated = /^from typing import (.*|\([^)]*)\bAny\b/m.test(this.source.text);
    const [parameter, fallback, result] = isAnnotated
      ? [`${noun}: Any`, 'default: Any = None', ' -> Any']
      : [noun, 'default=None', ''];
    const signature = `def ${name}(${isLenient ? `${parameter}, ${fallback}` : parameter})${result}:`;
    return [signature, ...body.map((line) => indent + line)].join('\n');
  }

  /** One line for each stretch of the new path that ends in something that may be empty. */
  #descent({ noun, steps }: Move, byKey: boolean, isLenient: boolean): string[] {
    const lines: string[] = [];
    let [expression, guard] = [noun, ''];
    for (const [at, step] of steps.entries()) {
      const isLast = at === steps.length - 1;
      const fallback = isLenient && isLast ? 'default' : 'None';
      expression = this.#step(expression, step, byKey, isLenient || step.optional, fallback);
      const value = guard ? `${expression} if ${guard} else ${fallback}` : expression;
      const isList = !isLast && steps[at + 1]?.key === undefined;
      const mayBeEmpty = isList || (step.key !== undefined && (isLenient || step.optional || step.nullable));
      if (isLast) lines.push(`return ${value}`);
      if (isLast || !mayBeEmpty) continue;
      guard = step.key && isAttribute(step.key) && step.key !== noun ? step.key : 'value';
      lines.push(`${guard} = ${value}`);
      expression = guard;
    }
    return lines;
  }

  #step(from: string, { key }: PathStep, byKey: boolean, mayBeMissing: boolean, fallback: string): string {
    if (key === undefined) return `${from}[0]`;
    const name = this.quoted(key);
    if (byKey)
      return mayBeMissing ? `${from}.get(${name}${fallback === 'None' ? '' : `, ${fallback}`})` : `${from}[${name}]`;
    return mayBeMissing || !isAttribute(key) ? `getattr(${from}, ${name}, ${fallback})` : `${from}.${key}`;
  }
}
