// Finds the URLs in the code that lead to a provider's API, and to none of the operations that its documents list.

import { blankComments, lineAt } from '../../languages/code-text.ts';
import { isTestFile, languageOf } from '../../languages/languages.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { LocalRepository } from '../../verify/run/plan.ts';

export interface UnlistedCall {
  /** As the code writes it. */
  path: string;
  file: string;
  line: number;
}

const COMPUTED = /[$#]?\{[^}\n]*\}|%[sdv]|\$\w+/g;
/** Documents seldom list these. */
const OUTSIDE_DOCUMENTS = /\/(?:graphql|oauth2?|\.well-known)(?:\/|$)/;
const URL_IN_CODE = /https?:\/\/([\w.-]+)((?:\/(?:[$#]?\{[^}\n]*\}|[\w.:~%@$-])*)+)/g;

/** With `{}` for each part that is a parameter or is computed. */
const segmentsOf = (path: string) => path.replace(COMPUTED, '{}').split('/').filter(Boolean);

/** The code may go on to add to a path, and a part that it computes may hold any number of segments. */
function mayLeadTo(written: string[], template: string[]): boolean {
  for (const [index, segment] of written.entries()) {
    const wanted = template[index];
    if (wanted === undefined) return segment === '{}' || template.at(-1) === '{}';
    if (wanted.includes('{}') || segment === wanted) continue;
    return segment.includes('{}');
  }
  return true;
}

/** Every operation's path from the root, by host. */
function pathsByHost(documents: readonly ChangeSpec[]): Map<string, string[][]> {
  const paths = new Map<string, string[][]>();
  for (const { appliesTo, reach } of documents) {
    for (const server of appliesTo?.servers ?? []) {
      const [, host = '', base = ''] = /^\w+:\/\/([^/]+)(.*)/.exec(server) ?? [];
      const own = Object.keys(reach?.operations ?? {}).map((key) => segmentsOf(base + key.replace(/^\S+ /, '')));
      paths.set(host, [...(paths.get(host) ?? []), ...own]);
    }
  }
  return paths;
}

/** Such a call is no finding: a document may leave out what is old, private or in beta, and still works. */
export function unlistedCalls(
  { inventory, source }: LocalRepository,
  documents: readonly ChangeSpec[],
): UnlistedCall[] {
  const listed = pathsByHost(documents);
  const files = new Set(
    inventory.hosts.flatMap(({ host, file }) => (listed.has(host) && !isTestFile(file) ? file : [])),
  );
  return [...files].flatMap((file) => {
    const code = blankComments({ text: source.read(file) ?? '', language: languageOf(file) });
    return [...code.matchAll(URL_IN_CODE)].flatMap(({ 1: host = '', 2: path = '', index }) => {
      const written = segmentsOf(path);
      const isUnlisted = listed.get(host)?.every((template) => !mayLeadTo(written, template));
      return isUnlisted && !OUTSIDE_DOCUMENTS.test(path) ? { path, file, line: lineAt(code, index) } : [];
    });
  });
}
