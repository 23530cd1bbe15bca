// One draft pull request for each spec. Once a person has closed it, readied it or pushed to it, it is theirs.

import { isRefusal } from '../../net/github/octokit.ts';
import { sha256 } from '../../platform/hash.ts';
import type { RepairReport } from '../../schema/repair.ts';
import type { Results } from '../../schema/results.ts';
import { branchHeadOf, commitOf, descends, fixBranchOf, pushFix } from './branch.ts';
import { CLOSED_MARKER, closeDraft, unwantedDrafts } from './draft-closing.ts';
import { draftBody, draftTitle } from './draft-text.ts';
import { patchedFiles, UnsafePatch } from './patched-files.ts';
import type { GitHubTarget } from './target.ts';

/** A first run on an old repository may prove dozens of breaks. The rest follow in later runs. */
const MOST_OPENED = 5;

export interface DraftOutcome {
  spec: string;
  /** `left` is a person's, `rejected` is Headwater's refusal, and `refused` is GitHub's. */
  state: 'opened' | 'updated' | 'unchanged' | 'closed' | 'left' | 'skipped' | 'rejected' | 'refused';
  reason?: string;
  url?: string;
}

type Outcome = Omit<DraftOutcome, 'spec'>;

const ADVICE: [RegExp, string][] = [
  [/draft/i, 'It is never opened as an ordinary pull request. The fix is on the branch.'],
  [/not permitted to create/i, 'Allow it in the settings of the repository, under Actions, General.'],
  [/not accessible/i, 'The job needs the permissions "contents: write" and "pull-requests: write".'],
];

async function publishDraft(
  target: GitHubTarget,
  base: string,
  folder: string,
  report: RepairReport,
): Promise<Outcome> {
  const { octokit, repository, commit } = target;
  const branch = fixBranchOf(report.verification.spec.id, folder);
  const query = { ...repository, head: `${repository.owner}:${branch}`, state: 'all' as const };
  const { data: earlier } = await octokit('GET /repos/{owner}/{repo}/pulls', query);
  const open = earlier.find(({ state }) => state === 'open');
  const [closed] = open ? [] : earlier.filter(({ body, merged_at }) => merged_at || !body?.startsWith(CLOSED_MARKER));
  const url = (open ?? closed)?.html_url;
  if (closed) return { state: 'left', url, reason: closed.merged_at ? 'It was merged.' : 'It was declined.' };
  if (open && !open.draft) return { state: 'left', url, reason: 'It was marked ready for review.' };
  const head = await branchHeadOf(target, branch);
  if (head && !head.own) return { state: 'left', url, reason: `A person has changed ${branch}.` };

  const root = (await commitOf(target, commit)).tree.sha;
  const patches = report.repairs.map(({ patch }) => patch);
  const files = await patchedFiles(target, root, folder, patches);
  const fix = { title: draftTitle(report), root, files, fingerprint: sha256(JSON.stringify(files)).slice(0, 16) };
  if (head?.own?.fix !== fix.fingerprint) {
    // On top of a newer base, this commit's tree would undo all that came between.
    if (head?.own && !(await descends(target, commit, head.own.base)))
      return { state: 'skipped', url, reason: 'The branch was made from a newer commit.' };
    await pushFix(target, branch, head, fix);
  }

  const marker = `<!-- headwater fix ${fix.fingerprint} -->`;
  const text = { ...repository, title: fix.title, body: `${marker}\n\n${draftBody(report, folder, target)}` };
  if (open?.body?.includes(marker)) return { state: 'unchanged', url };
  if (open) {
    await octokit('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', { ...text, pull_number: open.number });
    return { state: 'updated', url };
  }
  const { data } = await octokit('POST /repos/{owner}/{repo}/pulls', { ...text, head: branch, base, draft: true });
  return { state: 'opened', url: data.html_url };
}

function outcomeOfError(error: unknown): Outcome {
  if (error instanceof UnsafePatch) return { state: 'rejected', reason: error.message };
  if (!isRefusal(error, 403, 409, 422)) throw error;
  const advice = ADVICE.find(([cause]) => cause.test(error.problem))?.[1] ?? '';
  return { state: 'refused', reason: `${error.problem}. ${advice}`.trim() };
}

/** The default branch, or why these results cannot make a pull request against it. */
async function baseOf(target: GitHubTarget, { commit }: Results): Promise<string | Outcome> {
  if (commit !== target.commit) return { state: 'skipped', reason: `The results are not those of ${target.commit}.` };
  const base = (await target.octokit('GET /repos/{owner}/{repo}', target.repository)).data.default_branch;
  if (await descends(target, base, commit)) return base;
  return { state: 'skipped', reason: `The verified commit is not on ${base}.` };
}

export async function publishDrafts(target: GitHubTarget, results: Results): Promise<DraftOutcome[]> {
  const reports = results.repairs.filter(({ repairs }) => repairs.length > 0);
  const unwanted = await unwantedDrafts(target, results);
  if (reports.length + unwanted.length === 0) return [];
  const base = await baseOf(target, results);
  const outcomes: DraftOutcome[] = [];

  async function outcomeOf(report: RepairReport): Promise<Outcome> {
    const { advisory, spec } = report.verification;
    if (typeof base !== 'string') return base;
    if (advisory || spec.status !== 'verified') return { state: 'skipped', reason: 'No person has verified the spec.' };
    // A refused one may have left a branch.
    if (outcomes.filter(({ state }) => state === 'opened' || state === 'refused').length >= MOST_OPENED)
      return { state: 'skipped', reason: `One run opens at most ${MOST_OPENED}.` };
    return publishDraft(target, base, results.folder, report).catch(outcomeOfError);
  }

  const bySpec = new Map(reports.map((report) => [report.verification.spec.id, report]));
  for (const [spec, report] of bySpec) outcomes.push({ spec, ...(await outcomeOf(report)) });
  for (const draft of unwanted) {
    const outcome = typeof base === 'string' ? await closeDraft(target, draft).catch(outcomeOfError) : base;
    outcomes.push({ spec: draft.spec, ...outcome });
  }
  return outcomes;
}
