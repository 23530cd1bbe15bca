// What a rule is given and what it finds. A rule sees one side. A problem that both sides have is not a break.
import type TypeScript from 'typescript';
import type { ApplicationFiles } from '../application/files.ts';
import type { PackageUse } from '../application/reach.ts';
import type { PackageFolders } from '../releases/package-folders.ts';
import type { UpgradeSide } from '../releases/side.ts';
import type { ValueFollower } from './values.ts';

export interface RuleContext {
  checker: TypeScript.TypeChecker;
  values: ValueFollower;
  side: UpgradeSide;
  folders: PackageFolders;
  files: ApplicationFiles;
  use: PackageUse;
}

export interface CodeProblem {
  /**
   * Two are no faults. `unseen` marks a use of which the release shows nothing, and `untyped` a call on a value whose
   * source is not known. A `default` counts only where the old release documents another.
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
    | 'untyped';
  /** Where it is reported. */
  at: TypeScript.Node;
  message: string;
  name?: string;
  suggestions?: string[];
  /** The node that a value which comes from here has as its `lostAt`. */
  loses?: TypeScript.Node;
  /** For `behind`: the `lostAt` of the value that is used. */
  behind?: TypeScript.Node;
  isDoubt?: boolean;
}

export type CodeRule = (node: TypeScript.Node, context: RuleContext) => CodeProblem[];
