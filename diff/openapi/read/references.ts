import path from 'node:path/posix';
import type { ParsedFile } from './file.ts';
import { childAt, type DocumentNode } from './node.ts';

/** Follows one `$ref` from the file that holds a node. Undefined where it dangles. */
export type Follow = (from: DocumentNode, reference: string) => DocumentNode | undefined;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // Authors often leave a `%` unescaped.
    return text;
  }
}

/** The other files that a file's contract refers to, as written. */
export function addressesIn({ references, anchors }: ParsedFile): string[] {
  const addresses = [...references].map((reference) => reference.split('#', 1)[0] ?? '');
  return [...new Set(addresses)].filter((address) => address !== '' && !anchors.has(address));
}

/** The name of the part that an address means, when it is written in the file named `from`. */
export function partName(from: string, address: string): string {
  if (URL.canParse(address)) return new URL(address).href;
  if (URL.canParse(from)) return new URL(address, from).href;
  const written = decoded(address).replaceAll('\\', '/');
  return written.startsWith('/') ? written : path.join(path.dirname(from), written);
}

/** `files` are by name, the root's being empty. */
export function follower(files: ReadonlyMap<string, ParsedFile>): Follow {
  const targets = new Map([...files.keys()].map((name) => [name, new Map<string, DocumentNode | undefined>()]));

  function find(from: string, reference: string): DocumentNode | undefined {
    const [address = '', ...rest] = reference.split('#');
    const fragment = decoded(rest.join('#'));
    const here = files.get(from);
    const identified = here?.anchors.get(address);
    const file = address === '' || identified ? here : files.get(partName(from, address));
    const keys =
      fragment === '' || fragment.startsWith('/')
        ? [
            ...(identified ?? []),
            ...fragment
              .split('/')
              .slice(fragment === '/' ? 2 : 1)
              .map(unescapeKey),
          ]
        : file?.anchors.get(`#${fragment}`);
    return keys?.reduce(childAt, file?.root);
  }

  return ({ file }, reference) => {
    const known = targets.get(file.name);
    let target = known?.get(reference);
    if (!target) {
      target = find(file.name, reference);
      known?.set(reference, target);
    }
    return target;
  };
}

function unescapeKey(token: string): string {
  return token.replaceAll('~1', '/').replaceAll('~0', '~');
}
