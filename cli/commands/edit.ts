import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { apiPath, type ServiceClient } from '../../net/service-client.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { connect } from '../connect.ts';
import { editInEditor } from '../editor.ts';
import { repeated, wholeNumber } from '../options.ts';
import { note, print } from '../output.ts';
import { renderNewDraft } from '../review-targets.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options {
  drop?: string[];
  restore?: string[];
  sunset?: string[];
  reopen?: true;
  revision?: number;
  severity?: string[];
  replacement?: string[];
  file?: string;
  reason?: string;
}

export default function (command: Command): void {
  command
    .argument('<spec>', "the spec's id, or the start of it; with no option, it opens in EDITOR")
    .option('--drop <change>', 'drop a change; `show --ids` lists their ids', repeated)
    .option('--restore <change>', 'bring back a change that was dropped', repeated)
    .option('--sunset <change=date>', 'set the day on which it stops working; empty for none', repeated)
    .option('--severity <change=severity>', "set a change's severity", repeated)
    .option('--replacement <change=path>', 'set its replacement, with [] for a list; empty for none', repeated)
    .option('--file <file>', "replace the spec's content with this file's")
    .option('--reopen', 'make a new draft of a rejected or withdrawn spec')
    .option('--revision <number>', 'make a new draft of this earlier revision', wholeNumber(1))
    .option('--reason <text>', 'why, for the audit log')
    .action(async (prefix: string, options: Options) => {
      const server = connect();
      const spec = await server.get<ChangeSpec>(apiPath`/v1/changespecs/${prefix}`);
      const changes = correctionsOf(options);
      const { file, reopen, revision, reason } = options;
      if ([changes.length > 0, file, reopen || revision].filter(Boolean).length > 1)
        throw new HeadwaterError('input', '--file, --reopen and --revision cannot be used with other changes.');
      const { id, digest } = spec;
      let edited: ChangeSpec;
      if (changes.length > 0) edited = await server.patch(apiPath`/v1/changespecs/${id}`, { digest, changes, reason });
      else if (reopen || revision)
        edited = await server.post(apiPath`/v1/changespecs/${id}/restore`, { digest, revision, reason });
      else edited = await replace(server, spec, options);
      print(command, edited, renderNewDraft);
    });
}

function split(assignment: string): [id: string, value: string] {
  const at = assignment.indexOf('=');
  if (at < 1) throw new HeadwaterError('input', `"${assignment}" must have the form CHANGE=VALUE.`);
  return [assignment.slice(0, at), assignment.slice(at + 1)];
}

function correctionsOf({ drop = [], restore = [], sunset = [], severity = [], replacement = [] }: Options): object[] {
  const corrections = new Map<string, object>();
  const set = (id: string, fields: object) => corrections.set(id, { id, ...corrections.get(id), ...fields });
  for (const id of drop) set(id, { drop: true });
  for (const id of restore) set(id, { restore: true });
  for (const [id, day] of sunset.map(split)) set(id, { sunsetOn: day || null });
  for (const [id, value] of severity.map(split)) set(id, { severity: value });
  for (const [id, path] of replacement.map(split)) {
    set(id, { replacement: path ? { path, cardinality: path.includes('[]') ? 'many' : 'one' } : null });
  }
  return [...corrections.values()];
}

async function replace(server: ServiceClient, spec: ChangeSpec, { file, reason }: Options): Promise<ChangeSpec> {
  const { reach, ...editable } = spec;
  const saved = file ?? editInEditor(`${spec.id}.json`, JSON.stringify(editable, null, 2));
  try {
    const body = { digest: spec.digest, spec: { reach, ...(await readSpecFile(saved)) }, reason };
    const edited = await server.call<ChangeSpec>('PUT', apiPath`/v1/changespecs/${spec.id}`, { body });
    if (!file) rmSync(path.dirname(saved), { recursive: true });
    return edited;
  } catch (error) {
    if (!file) note(`Your edit is kept in ${saved}. Correct it, and pass it with --file.`);
    throw error;
  }
}
