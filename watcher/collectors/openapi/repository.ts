// The files of a GitHub repository at any commit.
import path from 'node:path/posix';
import { outOfBounds } from '../../../diff/openapi/parts.ts';
import { LIMITS } from '../../../diff/openapi/read/limits.ts';
import { HeadwaterError } from '../../../platform/errors.ts';
import { CommitFiles } from './archive.ts';
import {
  downloadDocument,
  downloadPart,
  type FetchedDocument,
  HOW_TO_ALLOW,
  type Snapshot,
  UNCHANGED,
  unlessMissing,
} from './snapshot.ts';
import type { Commit, FileTag, GitHubPosition, OpenApiContext } from './state.ts';

const WILDCARDS = new Map([
  ['**/', '(?:[^/]+/)*'],
  ['*', '[^/]*'],
  ['?', '[^/]'],
]);

/** `v9` before `v10`, and a preview before the version that it leads to. */
function byVersion(a: string, b: string): number {
  const key = (file: string) =>
    file.replace(/-(?=preview|beta|alpha|rc)/gi, '\0').replace(/\d+/g, (digits) => digits.padStart(16, '0'));
  return key(a) < key(b) ? -1 : 1;
}

export class DocumentRepository {
  readonly name: string;
  /** A path, or a glob for providers that publish each version at a new path. */
  readonly pattern: string;
  #tree: { sha: string; files: Promise<CommitFiles> } | undefined;

  constructor(readonly context: OpenApiContext) {
    const [owner, name, ...rest] = context.source.location.slice('github:'.length).split('/');
    this.name = `${owner}/${name}`;
    this.pattern = rest.join('/');
  }

  get isGlob(): boolean {
    return /[*?]/.test(this.pattern);
  }

  /** The paths that the pattern matches at a commit, the oldest version first. */
  async pathsAt(commit: Commit): Promise<string[]> {
    if (!this.isGlob) return [this.pattern];
    const source = this.pattern.replace(/\*\*\/|[^\w/]/g, (token) => WILDCARDS.get(token) ?? `\\${token}`);
    const glob = new RegExp(`^${source}$`);
    const paths = [...(await this.#filesAt(commit)).entries.keys()].filter((file) => glob.test(file));
    if (paths.length === 0) throw new HeadwaterError('input', `No file in ${this.name} matches ${this.pattern}.`);
    return paths.sort(byVersion);
  }

  snapshotAt(position: GitHubPosition): Snapshot {
    const { context } = this;
    const { commit } = position;
    return {
      label: `${this.name}/${position.path}`,
      position,
      root: (tag) => (this.isGlob ? this.#readListed(position.path, commit, tag) : this.#read(position.path, commit)),
      part: async (name, tag) => {
        if (URL.canParse(name)) return downloadPart(context, name, undefined, tag);
        const file = pathOfPart(position.path, name);
        if (file.startsWith('../')) throw outOfBounds(name, HOW_TO_ALLOW);
        return (await this.#filesAt(commit)).entries.has(file) ? this.#readListed(file, commit, tag) : undefined;
      },
      examples: (location) =>
        unlessMissing(URL.canParse(location) ? downloadDocument(context, location) : this.#read(location, commit)),
    };
  }

  async #read(file: string, commit: Commit, tag: FileTag = {}): Promise<FetchedDocument> {
    const { upstreams, signal } = this.context;
    const answer = await upstreams.github.contents(this.name, file, {
      ref: commit.sha,
      maxBytes: LIMITS.bytes,
      signal,
    });
    return { url: answer.url, bytes: answer.bytes, tag };
  }

  async #readListed(file: string, commit: Commit, tag: FileTag | undefined): Promise<FetchedDocument> {
    const files = await this.#filesAt(commit);
    const blob = files.entries.get(file)?.sha;
    if (blob && blob === tag?.blob) return UNCHANGED;
    const archived = await files.archived(file);
    return archived ? { ...archived, tag: { blob } } : this.#read(file, commit, { blob });
  }

  #filesAt({ sha }: Commit): Promise<CommitFiles> {
    if (this.#tree?.sha !== sha) {
      const { upstreams, signal } = this.context;
      const listing = upstreams.github.tree(this.name, sha, { signal });
      this.#tree = { sha, files: listing.then((tree) => new CommitFiles(this.context, this.name, sha, tree)) };
    }
    return this.#tree.files;
  }
}

/** A part's path in the repository. */
export function pathOfPart(root: string, name: string): string {
  return name.startsWith('/') ? path.normalize(name).slice(1) : path.join(path.dirname(root), name);
}
