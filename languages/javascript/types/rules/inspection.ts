// Applies the rules to the application with one release.
import type TypeScript from 'typescript';
import { applicationFileAt } from '../application/files.ts';
import type { ProgramInput } from '../application/program.ts';
import type { ReachedFiles } from '../application/reach.ts';
import { importModeOf } from '../application/syntax.ts';
import { SCRIPT_FILE } from '../releases/release.ts';
import type { UpgradeSide } from '../releases/side.ts';
import { refusedCall, refusedOptions, refusedProps } from './arguments.ts';
import { compilerErrorsIn } from './compiler-errors.ts';
import { reliedOnDefault } from './defaults.ts';
import { readOfError } from './errors.ts';
import { restsOnInferredTypes } from './inferred.ts';
import { classMadeBy, failedLoad, missingDefault } from './loading.ts';
import { lostFunction, lostOption, lostType, missingExport, missingMember } from './members.ts';
import { ObjectFinder } from './objects.ts';
import type { CodeProblem, CodeRule, RuleContext } from './problem.ts';
import { lostAsyncTwin, refusedCallback } from './promisified.ts';
import { impossibleComparison, misusedResult, notIterable, notKeyed } from './results.ts';
import { throwingStub } from './stubs.ts';
import { ValueFollower } from './values.ts';

/** What would show at run time. They hold for JavaScript and TypeScript alike. */
const RULES: CodeRule[] = [
  failedLoad,
  missingDefault,
  missingExport,
  missingMember,
  lostFunction,
  lostOption,
  lostType,
  throwingStub,
  refusedCall,
  refusedCallback,
  lostAsyncTwin,
  refusedOptions,
  refusedProps,
  misusedResult,
  impossibleComparison,
  notIterable,
  notKeyed,
  reliedOnDefault,
  readOfError,
];

export class Inspection {
  readonly context: RuleContext;
  readonly checked: TypeScript.SourceFile[];
  readonly carried: ReachedFiles['carried'];

  constructor(
    readonly program: TypeScript.Program,
    side: UpgradeSide,
    { files, reached, use, folders }: ProgramInput,
  ) {
    const checker = program.getTypeChecker();
    const isUntyped = (specifier: TypeScript.StringLiteralLike) => {
      const subpath = use.subpathOf(applicationFileAt(specifier), specifier.text);
      return subpath !== undefined && SCRIPT_FILE.test(side.entry(subpath, importModeOf(specifier)) ?? '');
    };
    this.checked = reached.checked.map((file) => files.parse(file));
    this.carried = reached.carried;
    const values = new ValueFollower(checker, this.checked, {
      isUntyped,
      classMadeBy: (module) => classMadeBy(module, { folders, side }),
    });
    this.context = { checker, values, objects: new ObjectFinder(values), side, folders, files, use };
  }

  /** A cheap test, by names, for the expressions of a file that may hold something of the package. */
  carriersIn(file: TypeScript.SourceFile): (node: TypeScript.Node) => boolean {
    return this.carried.get(applicationFileAt(file))?.carries ?? (() => true);
  }

  problemsAt(node: TypeScript.Node): CodeProblem[] {
    return RULES.flatMap((rule) => rule(node, this.context));
  }

  /** Types that are inferred from a package's JavaScript lack what it builds at run time, and no real build uses them. */
  compilerErrors(file: TypeScript.SourceFile): CodeProblem[] {
    return compilerErrorsIn(this.program, file).map((error) =>
      (restsOnInferredTypes(error.at, this.context) ?? this.isUntyped) ? { ...error, isDoubt: true } : error,
    );
  }

  /** Whether the package's main module has no types, so that its JavaScript was read. */
  get isUntyped(): boolean {
    return SCRIPT_FILE.test(this.context.side.entry('', 'import') ?? '');
  }
}
