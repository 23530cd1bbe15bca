// Who owns a file, by the repository's CODEOWNERS.
import path from 'node:path';
import ignore from 'ignore';
import { askGit, commitAndFolderOf } from './identity.ts';
import { readText } from './working-tree.ts';

/** The first that exists counts. */
const PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

/** Patterns are those of .gitignore, except that `docs/*` does not reach into the folders of `docs`. */
function matcherOf(pattern: string): (file: string) => boolean {
  const rules = ignore({ ignorecase: false }).add(pattern);
  const isShallow = pattern.endsWith('/*');
  return (file) => {
    const folder = path.posix.dirname(file);
    return rules.ignores(file) && !(isShallow && folder !== '.' && rules.ignores(folder));
  };
}

/** Gives the owners of a path from the repository's root. The last line that matches decides. */
export function parseCodeOwners(text: string): (file: string) => string[] {
  const rules = text.split(/\r\n?|\n/).flatMap((line) => {
    const [pattern, ...owners] = line.replace(/(^|\s)#.*/, '').match(/(?:\\ |\S)+/g) ?? [];
    // GitLab heads a section with `[Name]` or `^[Name]`.
    if (!pattern || /^\^?\[/.test(pattern)) return [];
    return { matches: matcherOf(pattern), owners: owners.filter((owner) => owner.includes('@')) };
  });
  return (file) => rules.findLast(({ matches }) => matches(file))?.owners ?? [];
}

/** As `parseCodeOwners`, for paths from `dir`, which may lie below the root of its git repository. */
export function readCodeOwners(dir: string): (file: string) => string[] {
  const root = askGit(dir, 'rev-parse', '--show-toplevel') ?? dir;
  const { folder } = commitAndFolderOf(dir);
  const ownersOf = parseCodeOwners(PLACES.map((file) => readText(root, file)).find((text) => text !== undefined) ?? '');
  return (file) => ownersOf(path.posix.join(folder, file));
}
