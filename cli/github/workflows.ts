// The workflows that `subscribe` writes, made from templates/github/.

import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { askGit, commitAndFolderOf } from '../../checkout/identity.ts';
import { HeadwaterError, messageOf } from '../../platform/errors.ts';
import { packagePath } from '../../platform/package-path.ts';
import { replaceFile } from '../../platform/replace-file.ts';
import { decodeText } from '../../text/decode.ts';

const TEMPLATES = ['headwater', 'headwater-bumps'];

export interface WorkflowFlags {
  githubAction?: string;
  draftPullRequests?: boolean;
}

interface Workflow {
  file: string;
  text: string;
}

export interface WrittenWorkflow {
  file: string;
  /** `kept` where a file of that name has other content. */
  state: 'written' | 'unchanged' | 'kept';
}

function actionReference(text: string): string {
  if (/^[\w-]+(\/[\w.-]+)+@[\w./-]+$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError(
    "It must be OWNER/REPO@REF: where Headwater's source is on GitHub, at a commit or tag.",
  );
}

export function addWorkflowOptions(command: Command): Command {
  return command
    .option('--github-action <owner/repo@ref>', 'write GitHub workflows that use the Action there', actionReference)
    .option('--draft-pull-requests', 'let those workflows open a draft pull request for each verified fix');
}

/** Each subscribed folder of a monorepo has its own workflows and token. */
function suffixOf(folder: string, separator: string): string {
  return folder === '.' ? '' : separator + folder.replace(/[^a-z\d]+/gi, separator);
}

export const tokenSecretOf = (folder: string) => `HEADWATER_TOKEN${suffixOf(folder, '_').toUpperCase()}`;

/** Made before subscribing, so that a mistake stops the command while nothing has changed. */
export async function planWorkflows(dir: string, flags: WorkflowFlags): Promise<Workflow[]> {
  const { githubAction, draftPullRequests } = flags;
  if (!githubAction) {
    if (draftPullRequests) throw new HeadwaterError('input', '--draft-pull-requests needs --github-action.');
    return [];
  }
  const { folder } = commitAndFolderOf(dir);
  if (folder.includes('${{')) throw new HeadwaterError('input', `A workflow would read ${folder} as an expression.`);
  const root = askGit(dir, 'rev-parse', '--show-toplevel') ?? path.resolve(dir);
  const { parseDocument } = (await import('yaml')).default;

  return TEMPLATES.map((name) => {
    const template = decodeText(readFileSync(packagePath('templates', 'github', `${name}.yml`)))
      .replaceAll('OWNER/REPO@REF', githubAction)
      .replaceAll('secrets.HEADWATER_TOKEN', `secrets.${tokenSecretOf(folder)}`);
    const workflow = parseDocument(template);
    if (folder !== '.') {
      workflow.set('name', `${workflow.get('name')} (${folder})`);
      workflow.setIn(['jobs', 'verify', 'steps', 1, 'with', 'directory'], folder);
    }
    if (draftPullRequests && name === 'headwater') {
      workflow.setIn(['jobs', 'publish', 'steps', 0, 'with', 'draft-pull-requests'], true);
      for (const scope of ['contents', 'pull-requests'])
        workflow.setIn(['jobs', 'publish', 'permissions', scope], 'write');
    }
    const file = path.join(root, '.github', 'workflows', `${name}${suffixOf(folder, '-')}.yml`);
    return { file, text: workflow.toString({ lineWidth: 0, flowCollectionPadding: false }) };
  });
}

/** Never replaces a file: it may hold a person's changes. */
export async function writeWorkflow({ file, text }: Workflow): Promise<WrittenWorkflow> {
  try {
    if (existsSync(file)) {
      const isSame = decodeText(readFileSync(file)).replaceAll('\r\n', '\n').trim() === text.trim();
      return { file, state: isSame ? 'unchanged' : 'kept' };
    }
    mkdirSync(path.dirname(file), { recursive: true });
    await replaceFile(file, text);
    return { file, state: 'written' };
  } catch (cause) {
    throw new HeadwaterError('input', `Cannot write ${file}: ${messageOf(cause)}`, { cause });
  }
}
