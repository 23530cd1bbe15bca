// What one file declares, as plain data that outlives its syntax tree.
import type { Parameter } from '../../../schema/type-graph.ts';
import type { Expression } from './expression.ts';

export type Declaration = DeclaredImport | ClassDeclaration | FunctionDeclaration | DeclaredVariable;

export interface DeclarationBlock {
  names: Map<string, Declaration>;
}

export interface ModuleOutline extends DeclarationBlock {
  /** The modules of `from … import *`, as written. */
  stars: string[];
  /** The parts of `__all__`. */
  all?: Expression[];
  /** The notice of a module that warns when it is imported. */
  deprecated?: string;
  /** Part of the file is not valid Python. */
  damaged: boolean;
}

export interface DeclaredImport {
  kind: 'import';
  line: number;
  /** As written, so with leading dots where it is relative. */
  module: string;
  /** Absent where the module itself is bound. */
  name?: string;
  /** Written `X as X`, which marks a re-export (PEP 484). */
  explicit?: boolean;
  /** It stands under `if TYPE_CHECKING`. */
  isStated?: boolean;
}

export interface ClassDeclaration extends DeclarationBlock {
  kind: 'class';
  line: number;
  /** Bases, and keywords such as `total=False`. */
  bases: Expression[];
  /** Those of `class Page[T]`. */
  typeParameters: string[];
  decorators: string[];
  deprecated?: string;
}

export interface FunctionDeclaration {
  kind: 'function';
  line: number;
  overloads: DeclaredOverload[];
  /** The last part of each decorator's name. */
  decorators: string[];
  /** Each decorator as it is written. */
  decoratedWith: Expression[];
  /** Calling it gives a coroutine. An asynchronous generator gives none. */
  isAsync: boolean;
  deprecated?: string;
  /** It does nothing but raise an error that says that it is gone. */
  refuses: boolean;
  /** The request that it sends, as in `GET /v1/customers/{id}`. */
  operation?: string;
  /** Its body shows no sign of sending a request. */
  local: boolean;
  /** The text of the body. */
  body: string;
}

export function isProperty({ decorators }: FunctionDeclaration): boolean {
  return decorators.some((name) => /property$/i.test(name));
}

export interface DeclaredOverload {
  parameters: DeclaredParameter[];
  returns?: Expression;
}

export interface DeclaredParameter extends Pick<Parameter, 'name' | 'passed'> {
  line: number;
  /** It stands before a `/`. */
  isPositionalOnly?: boolean;
  annotation?: Expression;
  value?: Expression;
}

export interface DeclaredVariable {
  kind: 'variable';
  line: number;
  annotation?: Expression;
  value?: Expression;
  deprecated?: string;
  /** Assigned to `self` in `__init__`. */
  instance?: boolean;
}
