// A document in a GitHub repository. Each commit that changes it is a step.
import { advance, commitState } from './advance.ts';
import { listCommits, positionAt, positionOfSince, scopeOf, unlessBroken } from './history.ts';
import { DocumentRepository } from './repository.ts';
import type { Snapshot } from './snapshot.ts';
import type { Commit, OpenApiContext, OpenApiState } from './state.ts';

export async function collectFromGitHub(context: OpenApiContext, stored: OpenApiState): Promise<void> {
  const repository = new DocumentRepository(context);
  const since = context.source.since ?? undefined;
  const isFresh = !stored.baseline || (since !== undefined && since !== stored.since);
  let state = isFresh ? await start(repository, since) : stored;
  if (isFresh && since === undefined) return;

  const cursor = state.baseline?.position?.commit;
  // A baseline from another address has no place in this history, and is compared with the newest commit.
  const isRead = ({ sha, date = '~' }: Commit) => !cursor || sha === cursor.sha || date < (cursor.date ?? '');
  const scope = scopeOf(repository, state.baseline);
  const { commits, validators } = await listCommits(repository, { path: scope, validators: state.validators }, isRead);
  const [newest] = commits;
  if (!newest) return;

  // A held commit that has been followed by another is judged by that one.
  const earlier = commits
    .slice(1)
    .filter((commit) => !isRead(commit) && !(state.held && commit.sha.startsWith(state.held)));
  for (const commit of earlier.reverse()) {
    state = (await unlessBroken(repository, commit, () => advanceTo(repository, state, commit))) ?? state;
  }
  // The newest is always read, so that a history that was rewritten is still caught up with.
  state = await advanceTo(repository, state, newest);
  if (!state.held && scopeOf(repository, state.baseline) === scope)
    await commitState(context, { ...state, validators });
}

async function headOf(repository: DocumentRepository): Promise<Commit> {
  const [head] = (await listCommits(repository, { perPage: 1 }, () => true)).commits;
  if (!head) throw new Error('GitHub answered an unconditional request as unchanged.');
  return head;
}

export async function latestOnGitHub(context: OpenApiContext): Promise<Snapshot> {
  const repository = new DocumentRepository(context);
  return repository.snapshotAt(await positionAt(repository, await headOf(repository)));
}

/** Takes the baseline, at `since` or else at the head of the branch. */
async function start(repository: DocumentRepository, since: string | undefined): Promise<OpenApiState> {
  const head = await headOf(repository);
  const position = await (since ? positionOfSince(repository, head, since) : positionAt(repository, head));
  return advance(repository.context, { drafted: 0, since }, repository.snapshotAt(position));
}

/** Through each version that the commit has beyond the baseline's, or else to its latest. */
async function advanceTo(repository: DocumentRepository, from: OpenApiState, commit: Commit): Promise<OpenApiState> {
  const position = from.baseline?.position;
  const paths = await repository.pathsAt(commit);
  const current = paths.indexOf(position?.path ?? '');
  const isLatest = current === paths.length - 1;
  if (isLatest && commit.sha === position?.commit.sha && !from.held) return from;
  let state: OpenApiState = { ...from, validators: undefined };
  for (const path of current === -1 || isLatest ? paths.slice(-1) : paths.slice(current + 1)) {
    state = await advance(repository.context, state, repository.snapshotAt({ commit, path }));
  }
  return state;
}
