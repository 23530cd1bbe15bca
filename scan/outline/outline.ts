// What one file writes down, listed from its lowered tree. It follows no values, so it costs much less than the dataflow.

import { lineAt } from '../../languages/code-text.ts';
import type { Span } from '../../languages/places.ts';
import type { Node, NodeOf, Syntax } from '../../languages/tree.ts';

/** A value that is given to a name: by a property, a keyword argument or an assignment. */
export interface Binding {
  kind: 'property' | 'assignment';
  /** A property's key, or what is assigned to. */
  target: Node;
  value: Node;
  /** The innermost call of the same function that it is an argument of, at any depth. */
  call?: NodeOf<'call'>;
}

interface Scope {
  parent?: Scope;
  isFunction: boolean;
  /** All that is ever assigned to each variable. A parameter starts with a value that is not known. */
  variables: Map<string, Node[]>;
}

interface Context {
  scope: Scope;
  call?: NodeOf<'call'>;
}

/** The key of a member or a property, if it is written out. */
export function keyText(key: Node | undefined): string | undefined {
  return key?.kind === 'literal' && typeof key.value === 'string' ? key.value : undefined;
}

/** `c` for both `c` and `a.b.c`. */
export function finalName(node: Node): string | undefined {
  if (node.kind === 'name') return node.name;
  return node.kind === 'member' ? keyText(node.key) : undefined;
}

/** The parts of a concatenation or a template, however they are nested. */
export function textParts(node: Node): Node[] {
  return node.kind === 'text' ? node.parts.flatMap(textParts) : [node];
}

export class Outline {
  readonly bindings: Binding[] = [];
  /** Whether the parser stumbled, so that parts of the file may be missing. */
  readonly isPartial: boolean;
  readonly #nodes = new Map<Node['kind'], Node[]>();
  readonly #top: Scope = { isFunction: true, variables: new Map() };
  readonly #memberWrites = new Map<string, { object: Node; value: Node }[]>();
  readonly #scopes = new Map<Node, Scope>();
  /** Names of members and properties, which the tree holds as literals although the code has no such string. */
  readonly #names = new Set<Node>();

  constructor(
    readonly file: string,
    readonly text: string,
    { body, error }: Syntax,
  ) {
    this.isPartial = error !== undefined;
    this.#visit(body, { scope: this.#top });
    for (const { target, value } of this.all('assign').filter(({ declares }) => !declares)) {
      if (target.kind === 'name') this.#variable(target)?.push(value);
    }
  }

  /** The nodes of one kind, those of types included. */
  all<Kind extends Node['kind']>(kind: Kind): NodeOf<Kind>[] {
    return (this.#nodes.get(kind) ?? []) as NodeOf<Kind>[];
  }

  /** Each string, and each fixed part of a template. */
  strings(): { value: string; start: number; end: number }[] {
    return this.all('literal').flatMap((node) => {
      const { value, start, end } = node;
      return typeof value === 'string' && !this.#names.has(node) ? { value, start, end } : [];
    });
  }

  /** All that is assigned to the variable that a name means where it stands. Empty for a global. */
  assignedTo(name: NodeOf<'name'>): Node[] {
    return this.#variable(name) ?? [];
  }

  /** Every assignment to a member of this name, of whatever object. */
  assignedToMember(key: string): { object: Node; value: Node }[] {
    return this.#memberWrites.get(key) ?? [];
  }

  /** All that is assigned to a variable at the top of the file. */
  assignedAtTop(name: string): Node[] {
    return this.#top.variables.get(name) ?? [];
  }

  /** Whether an expression is a statement of its own, or only goes into a variable that the file never names again. */
  isDiscarded({ start, end }: Span): boolean {
    const holds = (node: Node) => node.start <= start && end <= node.end;
    const [statement] = this.all('statement').filter(holds).slice(-1);
    if (!statement) return false;
    const around = this.text.slice(statement.start, start) + this.text.slice(end, statement.end);
    if (/^(void )?;?$/.test(around)) return true;
    const [variable] = this.all('assign')
      .filter(({ target, value }) => holds(value) && target.start >= statement.start && target.end <= statement.end)
      .flatMap(({ target }) => (target.kind === 'name' && !target.name.startsWith('%') ? target : []))
      .slice(-1);
    if (!variable || this.all('name').some((node) => node.name === 'exports' && node.start === variable.start))
      return false;
    // The text is searched and not the tree, which leaves out markup and some operators.
    const others = `${this.text.slice(0, Math.min(start, variable.start))} ${this.text.slice(Math.max(end, variable.end))}`;
    return !new RegExp(String.raw`(?<![^.]\.|[\w$])${variable.name.replaceAll('$', '\\$')}(?![\w$])`).test(others);
  }

  /** Counts from 1. */
  lineAt(offset: number): number {
    return lineAt(this.text, offset);
  }

  #variable(name: NodeOf<'name'>): Node[] | undefined {
    let scope: Scope | undefined = this.#scopes.get(name);
    while (scope && !scope.variables.has(name.name)) scope = scope.parent;
    return scope?.variables.get(name.name);
  }

  #visit(node: Node, outer: Context): void {
    // The lowering uses some nodes twice, such as a `case` that another falls into.
    if (this.#scopes.has(node)) return;
    this.#scopes.set(node, outer.scope);
    const listed = this.#nodes.get(node.kind);
    if (listed) listed.push(node);
    else this.#nodes.set(node.kind, [node]);
    this.#record(node, outer);
    const inner = contextWithin(node, outer);
    for (const child of childNodes(node))
      this.#visit(child, node.kind === 'call' && child === node.callee ? outer : inner);
  }

  #record(node: Node, { scope, call }: Context): void {
    if (node.kind === 'member' && node.style !== 'subscript') this.#names.add(node.key);
    if (node.kind === 'object') {
      for (const { key, value } of node.properties) {
        if (!key) continue;
        this.#names.add(key);
        this.bindings.push({ kind: 'property', target: key, value, call });
      }
    }
    if (node.kind !== 'assign') return;
    const { target, value, declares } = node;
    this.bindings.push({ kind: 'assignment', target, value });
    if (target.kind === 'member') {
      const key = keyText(target.key) ?? '';
      this.#memberWrites.set(key, [...this.assignedToMember(key), { object: target.object, value }]);
    }
    if (!declares || target.kind !== 'name') return;
    let owner = scope;
    while (declares === 'function' && !owner.isFunction && owner.parent) owner = owner.parent;
    owner.variables.set(target.name, [...(owner.variables.get(target.name) ?? []), value]);
  }
}

function contextWithin(node: Node, outer: Context): Context {
  const { scope: parent } = outer;
  if (node.kind === 'call') return { scope: parent, call: node };
  if (node.kind === 'block' && node.scoped)
    return { ...outer, scope: { parent, isFunction: false, variables: new Map() } };
  if (node.kind !== 'function') return outer;
  const unknown: Node = { kind: 'either', parts: [], start: node.start, end: node.end };
  const variables = new Map(node.parameters.map(({ name }) => [name, [unknown]]));
  return { scope: { parent, isFunction: true, variables } };
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'kind' in value;
}

/** The nodes directly within a node, whatever its kind. */
export function childNodes(node: Node): Node[] {
  if (node.kind === 'object') return node.properties.flatMap(({ key, value }) => (key ? [key, value] : value));
  if (node.kind === 'class') return [...node.decorators, ...node.bases, ...node.members.map(({ value }) => value)];
  return Object.values(node).flat().filter(isNode);
}
