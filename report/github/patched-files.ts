// Applies patches to the files of a commit on GitHub, with no checkout. The patches are not trusted.
import { isUtf8 } from 'node:buffer';
import { applyPatch, parsePatch, type StructuredPatch } from 'diff';
import { CONFIG_FILE } from '../../checkout/config.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { truncate } from '../../text/words.ts';
import type { GitHubTarget } from './target.ts';

const MOST_FILES = 100;
/** Hidden folders hold workflows, hooks and the settings of tools. The others decide who reviews and what is silenced. */
const PROTECTED = /^(\.(?!well-known$).*|action\.ya?ml|codeowners|jenkinsfile|azure-pipelines.*)$/i;
const ODD_NAME = /^$|[\\:\p{C}]|[. ]$|~\d/u;

export interface PatchedFile {
  path: string;
  mode: '100644' | '100755';
  content: string;
}

/** Why a patch is not published. */
export class UnsafePatch extends HeadwaterError {
  constructor(problem: string) {
    super('input', `The patch ${problem}.`);
  }
}

const quoted = (file: string) => JSON.stringify(truncate(file, 200));

function pathOf({ oldFileName, newFileName = '' }: StructuredPatch, folder: string): string {
  const file = newFileName.slice('b/'.length);
  if (!newFileName.startsWith('b/') || (oldFileName !== `a/${file}` && oldFileName !== '/dev/null'))
    throw new UnsafePatch('deletes or renames a file');
  const path = folder === '.' ? file : `${folder}/${file}`;
  const names = path.split('/');
  if (names.some((name) => ODD_NAME.test(name))) throw new UnsafePatch(`names ${quoted(path)}, which is no plain path`);
  if (names.some((name) => PROTECTED.test(name) || name.toLowerCase() === CONFIG_FILE))
    throw new UnsafePatch(`touches ${quoted(path)}, which only a person may change`);
  return path;
}

function editsOf(patches: readonly string[], folder: string) {
  try {
    return patches.flatMap((patch) => parsePatch(patch)).map((edit) => ({ edit, path: pathOf(edit, folder) }));
  } catch (error) {
    throw error instanceof UnsafePatch ? error : new UnsafePatch(`is no diff: ${truncate(messageOf(error), 200)}`);
  }
}

/** Gives the function that reads a file. It walks the tree itself, as GitHub's contents API follows links. */
export function committedFileReader({ octokit, repository }: GitHubTarget, root: string) {
  const list = async (tree_sha: string) =>
    (await octokit('GET /repos/{owner}/{repo}/git/trees/{tree_sha}', { ...repository, tree_sha })).data.tree;
  const listed = new Map<string, Awaited<ReturnType<typeof list>>>();

  return async (path: string): Promise<PatchedFile | undefined> => {
    let entry = { sha: root, mode: '040000' };
    for (const name of path.split('/')) {
      if (entry.mode !== '040000') throw new UnsafePatch(`reaches ${quoted(path)} through a link or a submodule`);
      const entries = listed.get(entry.sha) ?? (await list(entry.sha));
      listed.set(entry.sha, entries);
      const found = entries.find((each) => each.path === name);
      if (!found) return undefined;
      entry = found;
    }
    const { mode, sha: file_sha } = entry;
    if (mode !== '100644' && mode !== '100755')
      throw new UnsafePatch(`touches ${quoted(path)}, which is no plain file`);
    const { data } = await octokit('GET /repos/{owner}/{repo}/git/blobs/{file_sha}', { ...repository, file_sha });
    const bytes = Buffer.from(data.content, 'base64');
    if (!isUtf8(bytes)) throw new UnsafePatch(`would damage ${quoted(path)}, which is not UTF-8`);
    return { path, mode, content: bytes.toString() };
  };
}

/** The files of the tree `root` that the patches change, as they are afterwards. Their paths start at `folder`. */
export async function patchedFiles(target: GitHubTarget, root: string, folder: string, patches: readonly string[]) {
  const edits = editsOf(patches, folder);
  if (edits.length === 0) throw new UnsafePatch('is empty');
  if (new Set(edits.map(({ path }) => path)).size > MOST_FILES)
    throw new UnsafePatch(`touches more than ${MOST_FILES} files`);
  const read = committedFileReader(target, root);
  const files = new Map<string, PatchedFile>();
  for (const { edit, path } of edits) {
    const before = files.get(path) ?? (await read(path));
    const fits = (before === undefined) === (edit.oldFileName === '/dev/null') && edit.hunks.length > 0;
    // A checkout may have CRLF where git stores LF. `applyPatch` then keeps the stored endings.
    const content = fits && applyPatch(before?.content ?? '', edit);
    if (content === false) throw new UnsafePatch(`does not apply to ${quoted(path)} as it is committed`);
    files.set(path, { path, mode: before?.mode ?? '100644', content });
  }
  return [...files.values()];
}
