import type { Node, Program } from 'oxc-parser';
import type { Span } from '../../places.ts';
import { freshName, indentUnit, quoteOf } from '../../rewriting/edits.ts';
import { isIdentifier, type Move, type SourceText } from '../../rewriting/move.ts';
import { dialectOf, isFunctionNode, nodesAt, parseProgram } from '../run/syntax.ts';

/** A parsed file, and the habits of whoever wrote it. */
export class ScriptFile {
  readonly text: string;
  readonly program: Program;
  readonly isTyped: boolean;
  readonly indent: string;
  readonly semicolon: string;
  readonly #quote: string;
  readonly #declared: { scope: Span; name: string }[] = [];

  constructor(readonly source: SourceText) {
    const { file, text } = source;
    this.text = text;
    this.program = parseProgram(file, text);
    this.isTyped = dialectOf(file) !== 'jsx';
    this.indent = indentUnit(text, '  ');
    const simple = this.program.body.filter(({ type }) => /^(Import|Variable)Declaration$/.test(type));
    const hasSemicolons = simple.length > 0 ? simple.some(({ end }) => text[end - 1] === ';') : /;\s*$/m.test(text);
    this.semicolon = hasSemicolons ? ';' : '';
    this.#quote = quoteOf(text);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** The nodes around a site's name, innermost first. */
  around({ site }: Move): Node[] {
    return nodesAt(this.program, site.name.start).reverse();
  }

  quoted(value: string): string {
    return this.#quote + value + this.#quote;
  }

  key(name: string): string {
    return isIdentifier(name) ? name : this.quoted(name);
  }

  member(name: string | undefined, optional: boolean): string {
    if (name !== undefined && isIdentifier(name)) return `${optional ? '?.' : '.'}${name}`;
    return `${optional ? '?.' : ''}[${name === undefined ? 0 : this.quoted(name)}]`;
  }

  /** Takes a name that hides nothing in the function nearest to `nodes`, or else in the file. */
  declare(names: string[], nodes: Node[] = []): string {
    const scope = nodes.find(isFunctionNode) ?? this.program;
    const overlapping = this.#declared.filter(
      (other) => other.scope.start < scope.end && scope.start < other.scope.end,
    );
    const name = freshName([this.textOf(scope), ...overlapping.map((other) => other.name)].join(' '), names);
    this.#declared.push({ scope, name });
    return name;
  }
}
