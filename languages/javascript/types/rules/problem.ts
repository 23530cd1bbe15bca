// What a rule is given and what it finds. A rule sees one side. A problem that both sides have is not a break.
import type TypeScript from 'typescript';
import type { ApplicationFiles } from '../application/files.ts';
import type { PackageUse } from '../application/reach.ts';
import type { PackageFolders } from '../releases/package-folders.ts';
import type { UpgradeSide } from '../releases/side.ts';
import type { ObjectFinder } from './objects.ts';
import type { ValueFollower } from './values.ts';

export interface RuleContext {
  checker: TypeScript.TypeChecker;
  values: ValueFollower;
  objects: ObjectFinder;
  side: UpgradeSide;
  folders: PackageFolders;
  files: ApplicationFiles;
  use: PackageUse;
}

export interface CodeProblem {
  /**
   * The last five are no faults until they are compared with the old release. `behind` marks a use of a value that
   * comes from a fault, `unseen` a use of which the release shows nothing, `untyped` a call on a value whose source is
   * not known, `undeclared` a member of a type that allows any, and `thrown` a member of a caught error.
   * A `default` counts only where the old release documents another.
   */
  kind:
    | 'compiler'
    | 'loading'
    | 'missing'
    | 'call'
    | 'argument'
    | 'result'
    | 'default'
    | 'behind'
    | 'unseen'
    | 'untyped'
    | 'undeclared'
    | 'thrown';
  /** Where it is reported. */
  at: TypeScript.Node;
  message: string;
  name?: string;
  suggestions?: string[];
  /** The node that a value which comes from here has as its `lostAt`. */
  loses?: TypeScript.Node;
  /** For `behind`: the `lostAt` of the value that is used. */
  behind?: TypeScript.Node;
  /** For `thrown`: the code whose errors are caught. */
  thrownBy?: TypeScript.Node;
  isDoubt?: boolean;
}

export type CodeRule = (node: TypeScript.Node, context: RuleContext) => CodeProblem[];
