// What an expression that comes from a release may hold.
import type { FunctionDeclaration } from '../../../../diff/sdk/python/declarations.ts';
import type { Class } from '../../../../diff/sdk/python/lineage.ts';
import type { Defined, PythonModule } from '../../../../diff/sdk/python/modules.ts';
import type { TypeRef } from '../../../../schema/type-graph.ts';

export interface SdkObject {
  kind: 'class' | 'instance';
  type: Class;
  typeArguments: TypeRef[];
  /** Known from an annotation, so it may be of a subclass. */
  isDeclared?: boolean;
}

export interface SdkFunction {
  kind: 'function';
  entity: Defined<FunctionDeclaration>;
  receiver?: SdkObject;
}

export type SdkValue =
  | SdkObject
  | SdkFunction
  | { kind: 'module'; module: PythonModule }
  /** A name that is kept only to raise an error about its removal. */
  | { kind: 'stub'; entity: Defined }
  | { kind: 'sequence' | 'mapping'; of: SdkValue[] }
  /** Anything of which nothing is known. */
  | { kind: 'other' };

export const OTHER_VALUE = { kind: 'other' } as const;

/** The answer to "has it this member?". */
export type MemberAnswer =
  | { is: 'present'; values: SdkValue[]; entity?: Defined | PythonModule }
  | { is: 'absent' }
  /** `why` completes "…, but ". With `noMethod`, what is made at run time is data, and cannot be called. */
  | { is: 'dynamic'; why: string; noMethod?: boolean };
