// Reads one file's declarations from its syntax tree. Nothing is executed, so both arms of a condition count.
import type { Node, Parser } from 'web-tree-sitter';
import { blankProse, noticeInDocstring, noticeInWarning } from './body-text.ts';
import type { Declaration, DeclarationBlock, ModuleOutline } from './declarations.ts';
import {
  addOverload,
  attributesAt,
  classAt,
  expressionAt,
  fieldText,
  functionDeclarationAt,
  lineOf,
  type Parse,
} from './definitions.ts';
import { type Expression, expressionHead, parseExpression, stringsOf } from './expression.ts';
import { withTree } from './parser.ts';

const COMPOUND = /^(?:block|(?:if|try|with)_statement|(?:elif|else|except|finally)_clause)$/;

/** Gives a reader that remembers each text, since most files are the same in two releases. */
export function outlineReader(parser: Parser): (text: string) => ModuleOutline {
  const outlines = new Map<string, ModuleOutline>();
  const expressions = new Map<string, Expression>();
  const parse = (text: string) => remember(expressions, text, parseExpression);
  return (text) =>
    remember(outlines, text, () => withTree(parser, blankProse(text), (root) => new FileReader(root, parse).outline));
}

function remember<Value>(known: Map<string, Value>, text: string, make: (text: string) => Value): Value {
  const value = known.get(text) ?? make(text);
  known.set(text, value);
  return value;
}

class FileReader {
  readonly outline: ModuleOutline;
  /** Under `if TYPE_CHECKING`, authors state the types of names that they bind some other way at run time. */
  private readonly stated = new Set<Declaration>();
  private checking = false;

  constructor(
    root: Node,
    private readonly parse: Parse,
  ) {
    this.outline = { names: new Map(), stars: [], damaged: root.hasError };
    this.readBlock(root, this.outline);
  }

  private bind(block: DeclarationBlock, name: string, declaration: Declaration): void {
    const earlier = block.names.get(name);
    if (earlier && this.stated.has(earlier) && !this.checking) return;
    if (earlier?.kind === 'variable' && declaration.kind === 'variable') declaration.annotation ??= earlier.annotation;
    if (this.checking) this.stated.add(declaration);
    block.names.set(name, declaration);
  }

  private readBlock(parent: Node, block: DeclarationBlock): void {
    let previous: Declaration | undefined;
    for (const node of parent.namedChildren) {
      const type = node.type;
      previous = type === 'expression_statement' ? this.readStatement(node, block, previous) : undefined;
      this.readDefinition(node, type, block);
    }
  }

  private readDefinition(node: Node, type: string, block: DeclarationBlock, decorators: Expression[] = []): void {
    if (type === 'function_definition') this.readFunction(node, block, decorators);
    else if (type === 'class_definition') this.readClass(node, block, decorators);
    else if (type === 'import_statement' || type === 'import_from_statement') {
      if (block === this.outline) for (const [name, found] of this.importsIn(node)) this.bind(block, name, found);
    } else if (type === 'decorated_definition') {
      const written = node.namedChildren.filter((child) => child.type === 'decorator');
      const definition = node.childForFieldName('definition');
      const parsed = written.map((decorator) => this.parse(decorator.text.slice(1)));
      if (definition) this.readDefinition(definition, definition.type, block, parsed);
    } else if (type === 'type_alias_statement') {
      const variable = { annotation: this.parse('TypeAlias'), value: expressionAt(node, 'right', this.parse) };
      this.bind(block, expressionHead(expressionAt(node, 'left', this.parse)), {
        kind: 'variable',
        line: lineOf(node),
        ...variable,
      });
    } else if (type === 'except_clause') this.readFallback(node, block);
    else if (type === 'if_statement') this.readCondition(node, block);
    else if (type === 'for_statement') this.readLoop(node, block);
    else if (COMPOUND.test(type) || type === 'ERROR') this.readBlock(node, block);
  }

  /** `for name in NAMES: globals()[name] = value` binds each of the names. */
  private readLoop(node: Node, block: DeclarationBlock): void {
    const [, , list = '', value] = /^for (\w+) in (\w+):\s+\w+(?:\(\))?\[\1\] = (.+)/.exec(node.text) ?? [];
    const names = block.names.get(list);
    if (!value || names?.kind !== 'variable' || !names.value) return;
    const variable: Declaration = { kind: 'variable', line: lineOf(node), value: this.parse(value) };
    for (const name of stringsOf(names.value)) if (!block.names.has(name)) block.names.set(name, variable);
  }

  /** What `except ImportError` binds stands in for the real thing, which is the one to describe. */
  private readFallback(node: Node, block: DeclarationBlock): void {
    const preferred = new Map(block.names);
    this.readBlock(node, block);
    for (const [name, declaration] of preferred) block.names.set(name, declaration);
  }

  private readCondition(node: Node, block: DeclarationBlock): void {
    const condition = fieldText(node, 'condition');
    if (/^__name__\s*==/.test(condition)) return;
    const outer = this.checking;
    const [matched, negated] = /^(not\s+)?(?:\w+\.)?_?TYPE_CHECKING$/.exec(condition) ?? [];
    for (const arm of node.namedChildren) {
      this.checking = outer || (matched !== undefined && (arm.type === 'block') === !negated);
      this.readDefinition(arm, arm.type, block);
    }
    this.checking = outer;
  }

  private *importsIn(node: Node): Iterable<[string, Declaration]> {
    const from = fieldText(node, 'module_name');
    const names = node.childrenForFieldName('name');
    if (from && names.length === 0) this.outline.stars.push(from);
    for (const child of names) {
      const [name = '', alias] = child.text.split(/\s+as\s+/);
      const bound = alias ?? name.replace(/\..*/, '');
      const what = from ? { module: from, name, explicit: alias === name } : { module: alias ? name : bound };
      yield [bound, { kind: 'import', line: lineOf(child), isStated: this.checking, ...what }];
    }
  }

  /** Gives the variable that the statement declares, which a docstring may follow. */
  private readStatement(statement: Node, block: DeclarationBlock, previous?: Declaration): Declaration | undefined {
    const text = statement.text;
    if (/^[rRuU]?["']/.test(text)) {
      if (previous?.kind === 'variable') previous.deprecated = noticeInDocstring(text);
    } else if (/^__all__\b/.test(text)) {
      const [, operator, rest = ''] = /^__all__[^=.]*?(\+=|=|\.extend|\.append)([\s\S]*)/.exec(text) ?? [];
      if (operator) this.outline.all = [...(this.outline.all ?? []), this.parse(rest)];
    } else if (/^[\p{ID_Continue}, ]+[:=]/u.test(text)) return this.readAssignment(statement.firstNamedChild, block);
    else if (statement.parent?.type === 'module') this.outline.deprecated ??= noticeInWarning(text);
    return undefined;
  }

  private readAssignment(node: Node | null, block: DeclarationBlock): Declaration | undefined {
    if (node?.type !== 'assignment') return undefined;
    const right = node.childForFieldName('right');
    const targets = fieldText(node, 'left')
      .split(',')
      .map((name) => name.trim());
    const value = right && targets.length === 1 ? this.parse(right.text) : undefined;
    const variable: Declaration = {
      kind: 'variable',
      line: lineOf(node),
      annotation: expressionAt(node, 'type', this.parse),
      value,
    };
    for (const name of targets) this.bind(block, name, variable);
    this.readAssignment(right, block);
    return variable;
  }

  private readClass(node: Node, block: DeclarationBlock, decorators: Expression[]): void {
    const declaration = classAt(node, decorators, this.parse);
    this.bind(block, fieldText(node, 'name'), declaration);
    const body = node.childForFieldName('body');
    if (body) this.readBlock(body, declaration);
  }

  private readFunction(node: Node, block: DeclarationBlock, decorators: Expression[]): void {
    const name = fieldText(node, 'name');
    const isAccessor = decorators.some((decorator) => /\.(?:setter|deleter)$/.test(expressionHead(decorator)));
    if (isAccessor) return;
    const declaration = functionDeclarationAt(node, decorators, this.parse);
    const earlier = block.names.get(name);
    if (earlier?.kind === 'function' && earlier.decorators.includes('overload')) addOverload(earlier, declaration);
    else this.bind(block, name, declaration);
    for (const [attribute, variable] of name === '__init__' ? attributesAt(node, declaration, this.parse) : []) {
      if (!block.names.has(attribute)) block.names.set(attribute, variable);
    }
  }
}
