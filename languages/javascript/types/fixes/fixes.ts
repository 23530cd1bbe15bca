// Candidate fixes for one broken line, from what the old and the new release declare.
import { offsetOf } from '../../../code-text.ts';
import type { CodeFix, FixRequest } from '../../../rewriting/fix.ts';
import { memberReadBy, nodesOf } from '../application/syntax.ts';
import { nodeAt } from '../rules/compiler-errors.ts';
import { argumentAsOption, rearrangedArguments } from './arguments.ts';
import { oneOfMany } from './builders.ts';
import { callbackAsPromise, needlessPromisify } from './callbacks.ts';
import { keyedAsCollection } from './collections.ts';
import { numberAsBigInt, refusedConstant } from './constants.ts';
import { unwrappedResult } from './envelopes.ts';
import { renamedInNamespace } from './export-names.ts';
import type { FixContext, Fixer } from './fixer.ts';
import { movedExport } from './imports.ts';
import { classWithoutMaker, missingCall, missingNew, needlessCall, needlessNew } from './invocations.ts';
import { movedMember, wrappedResult } from './members.ts';
import { hoistedOptions, idleOption, nestedOptions, renamedOption } from './options.ts';
import { promiseMember, promiseModule } from './promise-variants.ts';
import { missingAwait } from './promises.ts';
import { selectedById } from './selectors.ts';
import { calledNamespace, calledRequire, lostDefault, respelledModule } from './whole-modules.ts';

/** The first that has a fix for anything on the line is the only one asked, since its fix may settle the rest. */
const FIXERS: Fixer[] = [
  respelledModule,
  promiseModule,
  movedExport,
  renamedInNamespace,
  lostDefault,
  calledNamespace,
  calledRequire,
  classWithoutMaker,
  missingNew,
  needlessNew,
  needlessCall,
  missingAwait,
  wrappedResult,
  unwrappedResult,
  promiseMember,
  oneOfMany,
  movedMember,
  selectedById,
  missingCall,
  keyedAsCollection,
  callbackAsPromise,
  needlessPromisify,
  rearrangedArguments,
  argumentAsOption,
  renamedOption,
  hoistedOptions,
  nestedOptions,
  idleOption,
  refusedConstant,
  numberAsBigInt,
];

export async function scriptFixes(
  { found, offsetBefore, successorsOf, isOpen }: FixRequest,
  releases: Pick<FixContext, 'old' | 'next' | 'inspectAlone'>,
): Promise<CodeFix[]> {
  const { files } = releases.next;
  const text = files.text(found.file);
  const start = offsetOf(text, found.line, 1);
  const end = start + text.slice(start).search(/[\r\n]|$/);
  // A member in a chain is on the line of its name.
  const nodes = nodesOf(files.parse(found.file)).filter((node) => {
    const at = node.parent && node.end > start && node.pos < end ? (memberReadBy(node) ?? node).getStart() : -1;
    return start <= at && at < end;
  });
  const original = releases.old.files.parse(found.file);
  const context: FixContext = {
    ...releases,
    successorsOf,
    nodeBefore: (node) => nodeAt(original, offsetBefore(node.getStart())),
  };
  for (const fixer of FIXERS) {
    const fixes = (await Promise.all(nodes.map((node) => fixer(node, context)))).flat().filter(isOpen);
    if (fixes.length > 0) return fixes;
  }
  return [];
}
