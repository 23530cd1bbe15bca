// The small language that TypeScript, JavaScript and Python are lowered to, so that the dataflow is written once.
// Everything is an expression. Types are lowered like values: `A | B[]` is `either(A, list(B))`.
import type { Span } from './places.ts';

/** `awaited` marks the operand of an `await`, and the element of an `async for`. */
export type Node = Span & Form & { awaited?: boolean };
export type NodeOf<Kind extends Form['kind']> = Extract<Node, { kind: Kind }>;

/** A `type` member is part of an annotation, so nothing reads it at run time. `get` is any call that reads by name. */
export type MemberStyle = 'attribute' | 'subscript' | 'get' | 'destructured' | 'import' | 'type';

/** The scope that an assignment declares its name in. Without one, it writes the nearest variable of that name. */
export type Declares = 'block' | 'function';

export type Form =
  | { kind: 'name'; name: string }
  | { kind: 'literal'; value: string | number | boolean | null }
  /** Concatenation or interpolation. */
  | { kind: 'text'; parts: Node[] }
  | { kind: 'member'; object: Node; key: Node; style: MemberStyle }
  /** What iterating gives. */
  | { kind: 'element'; of: Node }
  /** Also `new`, and a JSX element. `keywords` is an object. */
  | ({ kind: 'call'; callee: Node; args: Node[]; keywords?: Node } & ResultUse)
  | { kind: 'object'; properties: Property[] }
  | { kind: 'list'; items: Node[] }
  | {
      kind: 'function';
      name?: string;
      parameters: LoweredParameter[];
      body: Node;
      returns?: Node;
      predicate?: Predicate;
      decorators: Node[];
    }
  /** What a function would give, as a type. Nothing calls it at run time. */
  | { kind: 'result'; of: Node }
  /** A type that is made from others in a way that is not worked out, as a mapped or conditional one is. */
  | { kind: 'computed'; parts: Node[] }
  | { kind: 'class'; name?: string; bases: Node[]; members: ClassMember[]; decorators: Node[] }
  | { kind: 'import'; specifier: string }
  | { kind: 'cast'; value: Node; type: Node }
  | { kind: 'not' | 'return' | 'yield'; value: Node }
  /** `contains` has the collection on its left. */
  | { kind: 'and' | 'or' | 'equals' | 'contains'; left: Node; right: Node }
  /** With `binds`, the target gets what entering `value` gives (`with … as`), or an error of that class. */
  | { kind: 'assign'; target: Node; value: Node; declares?: Declares; binds?: 'entered' | 'caught' }
  /** Its value is that of its last node. */
  | { kind: 'block'; body: Node[]; scoped: boolean }
  | { kind: 'if'; test: Node; whenTrue: Node; whenFalse: Node }
  | { kind: 'try'; body: Node; handlers: Node[]; finalizer?: Node }
  /** A loop or switch: a `jump` inside it goes no further. */
  | { kind: 'breakable'; body: Node; repeats?: boolean }
  /** One that `isFar` may leave more than the innermost `breakable`, as a `continue` in a switch does. */
  | { kind: 'jump'; isFar?: boolean }
  /** Python's `global` and `nonlocal`. */
  | { kind: 'outer'; names: string[] }
  /** Marks the extent of a statement in the source. */
  | { kind: 'statement'; body: Node }
  /** Any one of its parts. With none, an unknown value. */
  | { kind: 'either'; parts: Node[] }
  /** Something computed from its parts, as a product is. */
  | { kind: 'derived'; parts: Node[]; operator?: string };

/** What the code around a call does with its result, where the language's reader tells. */
export interface ResultUse {
  awaited?: boolean;
  /** A method of promises is called on it. */
  isChained?: boolean;
  /** The call is a whole statement. */
  isDropped?: boolean;
}

/** Notes the use on a node that is a call, however it is cast. */
export function withResultUse(node: Node, use: ResultUse): Node {
  if (node.kind === 'cast') withResultUse(node.value, use);
  return node.kind === 'call' ? Object.assign(node, use) : node;
}

/** With no key, a spread. */
export type Property = Span & { key?: Node; value: Node };

export interface LoweredParameter {
  name: string;
  /** Takes the remaining arguments. */
  rest?: 'positional' | 'keywords';
}

/** The type that a function vouches for in one of its arguments: by giving `true`, or if it `asserts`, by returning. */
export interface Predicate {
  index: number;
  type: Node;
  asserts: boolean;
}

export interface ClassMember {
  name: string;
  value: Node;
  getter?: boolean;
  /** Of a field: its whole declaration. */
  span?: Span;
}

/** The name that both languages' constructors are lowered to. */
export const CONSTRUCTOR = 'constructor';

/** The member of a class that runs when its field `name` is assigned. */
export const setterOf = (name: string) => `%set ${name}`;

export interface Syntax {
  body: Node;
  /** Where the parser first stumbled. `body` holds what it could still read. */
  error?: { offset: number; message: string };
}

export function at({ start, end }: Span, form: Form): Node {
  return Object.assign(form, { start, end });
}

export const name = (span: Span, name: string) => at(span, { kind: 'name', name });
export const literal = (span: Span, value: NodeOf<'literal'>['value']) => at(span, { kind: 'literal', value });
export const either = (span: Span, parts: Node[] = []) => at(span, { kind: 'either', parts });
export const derived = (span: Span, parts: Node[]) => at(span, { kind: 'derived', parts });
export const list = (span: Span, items: Node[]) => at(span, { kind: 'list', items });
export const not = (span: Span, value: Node) => at(span, { kind: 'not', value });
export const elementOf = (of: Node) => at(of, { kind: 'element', of });
export const statement = (span: Span, body: Node) => at(span, { kind: 'statement', body });
export const block = (span: Span, body: Node[], scoped = false) => at(span, { kind: 'block', body, scoped });

export function member(span: Span, object: Node, key: Node, style: MemberStyle = 'attribute'): Node {
  return at(span, { kind: 'member', object, key, style });
}

export function assign(target: Node, value: Node, declares?: Declares): Node {
  return at(target, { kind: 'assign', target, value, declares });
}

export function cast(value: Node, type: Node | undefined): Node {
  return type ? at(value, { kind: 'cast', value, type }) : value;
}

export function branch(span: Span, test: Node, whenTrue: Node, whenFalse = either(span)): Node {
  return at(span, { kind: 'if', test, whenTrue, whenFalse });
}

/** Code that may or may not run to its end, as a loop's body. */
export function perhaps(body: Node): Node {
  return branch(body, either(body), body);
}

export function loop(span: Span, body: Node[]): Node {
  return at(span, { kind: 'breakable', repeats: true, body: perhaps(block(span, body, true)) });
}

/** Evaluates `value` once, under a name that no program can spell, for a pattern to take apart. */
export function withTemporary(span: Span, value: Node, use: (temporary: Node) => Node[]): Node {
  const temporary = name(value, `%${span.start}`);
  return block(span, [assign(temporary, value, 'block'), ...use(temporary), temporary]);
}
