// Which commits to read, and where `since` lies among them.

import { HttpError } from '../../../net/errors.ts';
import type { Validators } from '../../../net/http.ts';
import { HeadwaterError, messageOf } from '../../../platform/errors.ts';
import { bytesOf } from './advance.ts';
import { type DocumentRepository, pathOfPart } from './repository.ts';
import { readFiles } from './snapshot.ts';
import type { Commit, DocumentRevision, GitHubPosition } from './state.ts';

const MOST_COMMITS = 1000;
/** Finding an `info.version` takes a download for each commit. */
const MOST_SEARCHED = 100;

/** The narrowest path that holds every file of the document, so that a commit to any of them is listed. */
export function scopeOf({ pattern }: DocumentRepository, revision?: DocumentRevision): string | undefined {
  const root = revision?.position?.path ?? pattern;
  const parts = revision?.files.filter(({ name }) => name !== '' && !URL.canParse(name)) ?? [];
  const [own = [], ...others] = [pattern, ...parts.map(({ name }) => pathOfPart(root, name))].map((file) =>
    file.split('/'),
  );
  const end = own.findIndex(
    (segment, index) => /[*?]/.test(segment) || others.some((other) => other[index] !== segment),
  );
  return (end === -1 ? own : own.slice(0, end)).join('/') || undefined;
}

/** Newest first, up to and including the first that `isLast` accepts. None if `validators` still hold. */
export async function listCommits(
  { context, name }: DocumentRepository,
  query: { path?: string; ref?: string; perPage?: number; validators?: Validators },
  isLast: (commit: Commit) => boolean,
): Promise<{ commits: Commit[]; validators: Validators | undefined }> {
  const commits: Commit[] = [];
  let validators: Validators | undefined;
  const options = { ref: context.source.options.branch, signal: context.signal, ...query };
  for await (const { items, answer } of context.upstreams.github.commits(name, options)) {
    if (answer.notModified) return { commits, validators: query.validators };
    validators ??= answer.validators;
    for (const item of items) {
      const commit = { sha: item.sha, date: item.commit.committer?.date };
      if (commits.push(commit) === MOST_COMMITS || isLast(commit)) return { commits, validators };
    }
  }
  if (commits.length === 0) throw new HeadwaterError('input', `${name} has no commit for ${query.path ?? 'any file'}.`);
  return { commits, validators };
}

/** The latest version of the document at a commit. */
export async function positionAt(repository: DocumentRepository, commit: Commit): Promise<GitHubPosition> {
  return { commit, path: (await repository.pathsAt(commit)).at(-1) ?? repository.pattern };
}

/** `since` is a version in a path that the glob matches, a date, a commit, a tag, or an `info.version`. */
export async function positionOfSince(
  repository: DocumentRepository,
  head: Commit,
  since: string,
): Promise<GitHubPosition> {
  const versionsIn = (file: string) => [file, ...file.split('/'), ...(file.match(/\d+(?:[.-]\d+)*/g) ?? [])];
  const paths = repository.isGlob ? await repository.pathsAt(head) : [];
  const path = paths.find(
    (file) => versionsIn(file).includes(since.replace(/^v(?=\d)/, '')) || versionsIn(file).includes(since),
  );
  if (path) return { commit: head, path };

  const scope = scopeOf(repository);
  const day = /^\d{4}-\d\d-\d\d/.exec(since)?.[0];
  const isSince = ({ sha, date = '' }: Commit) =>
    day ? date.slice(0, 10) <= day : since.length >= 7 && sha.startsWith(since);
  const { commits } = await listCommits(repository, { path: scope }, isSince);
  const oldest = commits.at(-1);
  const commit =
    oldest && (day || isSince(oldest))
      ? oldest
      : ((await commitOfRef(repository, scope, since)) ?? (await commitOfVersion(repository, commits, since)));
  if (day && oldest && !isSince(oldest)) {
    const first = oldest.date?.slice(0, 10);
    repository.context.report(
      `the history of ${repository.pattern} begins on ${first}, so changes from ${day} until then are not drafted`,
    );
  }
  if (commit) return positionAt(repository, commit);
  const forms = `a date, a commit, a tag, or the info.version of one of its last ${MOST_SEARCHED} commits`;
  throw new HeadwaterError('input', `"since" must be ${forms}. ${repository.name} has no "${since}".`);
}

async function commitOfRef(
  repository: DocumentRepository,
  path: string | undefined,
  ref: string,
): Promise<Commit | undefined> {
  try {
    return (await listCommits(repository, { path, ref, perPage: 1 }, () => true)).commits[0];
  } catch (error) {
    if (error instanceof HttpError && (error.status === 404 || error.status === 422)) return undefined;
    throw error;
  }
}

async function commitOfVersion(
  repository: DocumentRepository,
  commits: Commit[],
  wanted: string,
): Promise<Commit | undefined> {
  const { context } = repository;
  for (const commit of commits.slice(0, MOST_SEARCHED)) {
    const version = await unlessBroken(repository, commit, async () => {
      const snapshot = repository.snapshotAt(await positionAt(repository, commit));
      const files = await readFiles(context, snapshot, []);
      return (await context.compute('readRevision', await bytesOf(context, files, snapshot.label))).version;
    });
    if (version === wanted) return commit;
  }
  return undefined;
}

/** History has commits at which the document is missing or unreadable. They never become readable, so they are passed. */
export async function unlessBroken<Result>(
  { context }: DocumentRepository,
  commit: Commit,
  read: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    const isBroken =
      error instanceof HttpError ? error.status === 404 : error instanceof HeadwaterError && error.kind === 'input';
    if (!isBroken) throw error;
    context.report(`passing over commit ${commit.sha.slice(0, 7)}: ${messageOf(error)}`);
    return undefined;
  }
}
