// Reads one file's declarations from its syntax tree. Nothing is executed, so both arms of a condition count.
import type { Node, Parser } from 'web-tree-sitter';
import { blankProse, maySend, noticeInDocstring, noticeInWarning, operationIn, refusesIn } from './body-text.ts';
import type { Block, Declaration, DeclaredParameter, FunctionDeclaration, Outline } from './declarations.ts';
import { type Expression, headOf, itemsOf, lastPart, parseExpression, stringsOf } from './expression.ts';
import { withTree } from './parser.ts';

const COMPOUND = /^(?:block|(?:if|try|with)_statement|(?:elif|else|except|finally)_clause)$/;

/** Gives a reader that remembers each text, since most files are the same in two releases. */
export function outlineReader(parser: Parser): (text: string) => Outline {
  const outlines = new Map<string, Outline>();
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
  readonly outline: Outline;
  /** Under `if TYPE_CHECKING`, authors state the types of names that they bind some other way at run time. */
  private readonly stated = new Set<Declaration>();
  private readonly overloaded = new Set<Declaration>();
  private checking = false;

  constructor(
    root: Node,
    private readonly parse: (text: string) => Expression,
  ) {
    this.outline = { names: new Map(), stars: [], damaged: root.hasError };
    this.readBlock(root, this.outline);
  }

  private field(node: Node, name: string): Expression | undefined {
    const child = node.childForFieldName(name);
    return child ? this.parse(child.text) : undefined;
  }

  private bind(block: Block, name: string, declaration: Declaration): void {
    const earlier = block.names.get(name);
    if (earlier && this.stated.has(earlier) && !this.checking) return;
    if (earlier?.kind === 'variable' && declaration.kind === 'variable') declaration.annotation ??= earlier.annotation;
    if (this.checking) this.stated.add(declaration);
    block.names.set(name, declaration);
  }

  private readBlock(parent: Node, block: Block): void {
    let previous: Declaration | undefined;
    for (const node of parent.namedChildren) {
      const type = node.type;
      if (type === 'expression_statement') previous = this.readStatement(node, block, previous);
      else previous = void this.readDefinition(node, type, block);
    }
  }

  private readDefinition(node: Node, type: string, block: Block, decorators: Expression[] = []): void {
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
      const variable = { annotation: this.parse('TypeAlias'), value: this.field(node, 'right') };
      this.bind(block, headOf(this.field(node, 'left')), { kind: 'variable', line: lineOf(node), ...variable });
    } else if (type === 'except_clause') this.readFallback(node, block);
    else if (type === 'if_statement') this.readCondition(node, block);
    else if (type === 'for_statement') this.readLoop(node, block);
    else if (COMPOUND.test(type) || type === 'ERROR') this.readBlock(node, block);
  }

  /** `for name in NAMES: globals()[name] = value` binds each of the names. */
  private readLoop(node: Node, block: Block): void {
    const [, , list = '', value] = /^for (\w+) in (\w+):\s+\w+(?:\(\))?\[\1\] = (.+)/.exec(node.text) ?? [];
    const names = block.names.get(list);
    if (!value || names?.kind !== 'variable' || !names.value) return;
    const variable: Declaration = { kind: 'variable', line: lineOf(node), value: this.parse(value) };
    for (const name of stringsOf(names.value)) if (!block.names.has(name)) block.names.set(name, variable);
  }

  /** What `except ImportError` binds stands in for the real thing, which is the one to describe. */
  private readFallback(node: Node, block: Block): void {
    const preferred = new Map(block.names);
    this.readBlock(node, block);
    for (const [name, declaration] of preferred) block.names.set(name, declaration);
  }

  private readCondition(node: Node, block: Block): void {
    const condition = node.childForFieldName('condition')?.text ?? '';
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
    const from = node.childForFieldName('module_name')?.text;
    const names = node.childrenForFieldName('name');
    if (from && names.length === 0) this.outline.stars.push(from);
    for (const child of names) {
      const [name = '', alias] = child.text.split(/\s+as\s+/);
      const bound = alias ?? name.replace(/\..*/, '');
      const what = from ? { module: from, name, explicit: alias === name } : { module: alias ? name : bound };
      yield [bound, { kind: 'import', line: lineOf(child), ...what }];
    }
  }

  /** Gives the variable that the statement declares, which a docstring may follow. */
  private readStatement(statement: Node, block: Block, previous?: Declaration): Declaration | undefined {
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

  private readAssignment(node: Node | null, block: Block): Declaration | undefined {
    if (node?.type !== 'assignment') return undefined;
    const right = node.childForFieldName('right');
    const targets = (node.childForFieldName('left')?.text ?? '').split(',').map((name) => name.trim());
    const value = right && targets.length === 1 ? this.parse(right.text) : undefined;
    const variable: Declaration = { kind: 'variable', line: lineOf(node), annotation: this.field(node, 'type'), value };
    for (const name of targets) this.bind(block, name, variable);
    this.readAssignment(right, block);
    return variable;
  }

  private readClass(node: Node, block: Block, decorators: Expression[]): void {
    const body = node.childForFieldName('body');
    const listed = (name: string) => itemsOf(this.parse(`[${node.childForFieldName(name)?.text.slice(1, -1) ?? ''}]`));
    const declaration: Declaration = {
      kind: 'class',
      line: lineOf(node),
      names: new Map(),
      bases: listed('superclasses'),
      typeParameters: listed('type_parameters').map((item) => (item.kind === 'pair' ? item.key : headOf(item))),
      decorators: decorators.map(nameOf),
      deprecated: noticeInDecorators(decorators) ?? noticeInDocstring(body?.firstNamedChild?.text ?? ''),
    };
    this.bind(block, node.childForFieldName('name')?.text ?? '', declaration);
    if (body) this.readBlock(body, declaration);
  }

  private readFunction(node: Node, block: Block, written: Expression[]): void {
    const name = node.childForFieldName('name')?.text ?? '';
    const decorators = written.map(nameOf);
    if (/^_(?!_\w+__$)/.test(name) || decorators.includes('setter') || decorators.includes('deleter')) return;
    const bodyNode = node.childForFieldName('body');
    const body = bodyNode?.text ?? '';
    const parameters = this.parametersOf(node);
    const operation = operationIn(body);
    const declaration: FunctionDeclaration = {
      kind: 'function',
      line: lineOf(node),
      overloads: [{ parameters, returns: this.field(node, 'return_type') }],
      decorators,
      deprecated: noticeInDecorators(written) ?? noticeInDocstring(body) ?? noticeInWarning(body),
      refuses: refusesIn(body),
      operation,
      local: !operation && !maySend(body),
      body: name === '__getattr__' ? body : undefined,
    };
    const earlier = block.names.get(name);
    if (earlier?.kind === 'function' && this.overloaded.has(earlier)) {
      // Callers see the overloads and never the implementation's signature. One deprecated overload is not all of them.
      if (decorators.includes('overload')) earlier.overloads.push(...declaration.overloads);
      if (declaration.deprecated === undefined && decorators.includes('overload')) earlier.deprecated = undefined;
      earlier.operation ??= declaration.operation;
      earlier.local = declaration.local;
      return;
    }
    if (decorators.includes('overload')) this.overloaded.add(declaration);
    this.bind(block, name, declaration);
    if (name === '__init__' && bodyNode) this.readAttributes(bodyNode, block, parameters);
  }

  private readAttributes(body: Node, block: Block, parameters: DeclaredParameter[]): void {
    for (const node of body.descendantsOfType('assignment')) {
      const name = /^self\.(\w+)$/.exec(node.childForFieldName('left')?.text ?? '')?.[1];
      if (!name || block.names.has(name)) continue;
      const value = this.field(node, 'right');
      const annotation = this.field(node, 'type') ?? parameters.find(({ name }) => name === headOf(value))?.annotation;
      block.names.set(name, { kind: 'variable', line: lineOf(node), annotation, value, instance: true });
    }
  }

  private parametersOf(definition: Node): DeclaredParameter[] {
    const parameters: DeclaredParameter[] = [];
    let keywordsOnly = false;
    for (const node of definition.childForFieldName('parameters')?.namedChildren ?? []) {
      const [, stars, name, rest] = /^(\**)\s*(\p{ID_Continue}*)\s*(.?)/u.exec(node.text) ?? [];
      const passed = stars ? (stars === '*' ? 'rest' : 'keywords') : keywordsOnly ? 'keyword' : undefined;
      keywordsOnly ||= stars === '*';
      if (!name) continue;
      const typed = rest ? { annotation: this.field(node, 'type'), value: this.field(node, 'value') } : {};
      parameters.push({ name, passed, line: lineOf(node), ...typed });
    }
    return parameters;
  }
}

function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

function nameOf(decorator: Expression): string {
  return lastPart(headOf(decorator));
}

/** `@deprecated_kwarg` and its like deprecate a parameter, not the function. */
function noticeInDecorators(decorators: Expression[]): string | undefined {
  const decorator = decorators.find((found) =>
    /^_?deprecated?(?:_(?:func|method|class|api)\w*)?$/i.test(nameOf(found)),
  );
  if (!decorator) return undefined;
  const [longest = ''] = stringsOf(decorator).sort((a, b) => b.length - a.length);
  return longest.replace(/\s+/g, ' ').trim();
}
