// Finds what the code may still use although the installed release of an SDK has lost it, as a cast allows.

import type { FileSource } from '../../checkout/files.ts';
import { ecosystemOf, isTestFile, sourceFiles } from '../../languages/languages.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Change, ChangeSpec } from '../../schema/changespec.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import { asDraft } from '../../specs/draft.ts';

/** The words of the application's code in one ecosystem. */
export function wordsInCode(source: FileSource, ecosystem: Ecosystem): Set<string> {
  const files = sourceFiles(source).filter(({ path }) => ecosystemOf(path) === ecosystem && !isTestFile(path));
  return new Set(files.flatMap(({ text }) => text?.match(/[\w$]+/g) ?? []));
}

/**
 * The spec of a step that the repository has taken, narrowed to the fields and methods that it took away and that the
 * code names. The code is written for the newer release, so a changed type or default says nothing against it.
 */
export function leftoversIn(spec: ChangeSpec, words: ReadonlySet<string>): ChangeSpec | undefined {
  const isLeftOver = ({ action, severity, target }: Change) =>
    (action === 'removed' || action === 'moved') && severity === 'breaking' && words.has(target.name ?? '');
  const changes = spec.changes.filter(isLeftOver);
  // Another workspace may still have this step ahead of it, and needs the whole spec under its own id.
  const id = sha256(`leftovers of ${spec.id}`).slice(0, spec.id.length);
  return changes.length > 0 ? asDraft({ ...spec, id, changes }) : undefined;
}
