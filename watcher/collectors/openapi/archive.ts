// A split document can have thousands of files, and GitHub allows 60 requests an hour without a token.
// Past a few, they are taken from one archive of the commit.
import { LIMITS } from '../../../diff/openapi/read/limits.ts';
import type { GitHubTree } from '../../../net/github/answers.ts';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import type { OpenApiContext } from './state.ts';

const MOST_SINGLE_FILES = 5;
/** Of all files at the commit. A larger repository is read file by file. */
const LARGEST_REPOSITORY = 512 * 2 ** 20;

type Entry = GitHubTree['tree'][number];

/** The files of one commit. */
export class CommitFiles {
  readonly entries: Map<string, Entry>;
  #asked = 0;
  #archive: Promise<{ url: string; files: Map<string, Uint8Array> } | undefined> | undefined;

  constructor(
    readonly context: OpenApiContext,
    readonly repository: string,
    readonly sha: string,
    tree: Entry[],
  ) {
    this.entries = new Map(tree.filter(({ type }) => type === 'blob').map((entry) => [entry.path, entry]));
  }

  /** Undefined where the file is to be downloaded by itself. */
  async archived(file: string): Promise<{ url: string; bytes: Uint8Array } | undefined> {
    if (++this.#asked <= MOST_SINGLE_FILES) return undefined;
    this.#archive ??= this.#download();
    const archive = await this.#archive;
    const bytes = archive?.files.get(file);
    // Git's export attributes can leave a file out of the archive, or rewrite it.
    const isAsCommitted = archive && bytes && bytes.length === this.entries.get(file)?.size;
    return isAsCommitted ? { url: archive.url, bytes } : undefined;
  }

  async #download() {
    const { upstreams, signal, compute, report } = this.context;
    const total = [...this.entries.values()].reduce((sum, { size = 0 }) => sum + size, 0);
    if (total > LARGEST_REPOSITORY) return undefined;
    try {
      const { url, bytes } = await upstreams.github.archive(this.repository, this.sha, {
        maxBytes: LIMITS.bytes,
        signal,
      });
      return { url, files: await compute('documentsInArchive', bytes) };
    } catch (error) {
      if (!(error instanceof HeadwaterError)) throw error;
      report(`reading file by file, since the archive cannot be used: ${messageOf(error)}`);
      return undefined;
    }
  }
}
