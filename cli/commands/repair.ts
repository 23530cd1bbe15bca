import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { commandName, shellWord } from '../../platform/command-name.ts';
import { repairEverySpec } from '../../repair/every-spec.ts';
import { repairSpec } from '../../repair/repair.ts';
import { type BriefCommands, renderBrief } from '../../report/repair-brief.ts';
import { renderRepair, renderRepositoryRepair } from '../../report/repair-text.ts';
import type { AssessOptions } from '../../repository/pull/assess.ts';
import { openRepository } from '../../verify/verify.ts';
import { VERDICT_EXIT } from '../exit-codes.ts';
import { print } from '../output.ts';
import { addRunOptions, type RunFlags, withResources } from '../resources.ts';
import { readSpecFile } from '../spec-file.ts';

interface Options extends RunFlags {
  spec?: string;
  apply?: boolean;
  applyUnverified?: boolean;
  brief?: boolean;
  allowDraft?: boolean;
}

const isId = (spec: string) => /^\w+$/.test(spec) && !existsSync(spec);

function briefCommandsOf(dir: string, { spec, allowDraft }: Options): BriefCommands {
  const words = [
    ...(dir === '.' ? [] : [dir]),
    ...(spec ? ['--spec', spec] : []),
    ...(allowDraft ? ['--allow-draft'] : []),
  ];
  const command = (name: string) => [commandName(), name, ...words.map(shellWord)].join(' ');
  const repair = command('repair');
  return { repair, apply: `${repair} --apply`, check: command(spec && !isId(spec) ? 'verify' : 'repair') };
}

/** The specs that `--spec` names, or else all that concern the repository, with the options for repairing them. */
async function specsToRepair(dir: string, flags: Options, resources: AssessOptions) {
  const { spec, allowDraft, applyUnverified: applySuggestions, apply = applySuggestions } = flags;
  const fromFile = spec !== undefined && !isId(spec) ? await readSpecFile(spec) : undefined;
  const repository = await openRepository(dir, resources.catalog, resources.upstreams);
  const options = { ...resources, repository, apply, applySuggestions, allowDraft, skipsDismissed: true };
  if (fromFile) return { ...options, specs: [fromFile], upgrades: [] };
  const { specsForRepository, specWithId } = await import('../repository/known-specs.ts');
  return {
    ...options,
    ...(await (spec ? specWithId(spec, repository, resources) : specsForRepository(repository, resources))),
  };
}

export default function (command: Command): void {
  addRunOptions(command)
    .option(
      '--spec <file|id>',
      'one ChangeSpec: a file, or an id that `check` or `pull` printed (default: all that they find)',
    )
    .option('--apply', 'write the verified patches to the repository, all or none')
    .option('--apply-unverified', 'write the suggestions too, such as a swap of one model for another')
    .option('--brief', 'print what is left as a Markdown task, for a person or a coding agent')
    .option('--allow-draft', 'use a spec that no person has verified; the result is then advisory')
    .action((dir: string, flags: Options) =>
      withResources(flags, async (resources) => {
        const { specs, ...options } = await specsToRepair(dir, flags, resources);
        const commands = briefCommandsOf(dir, flags);
        const [only] = specs;
        if (flags.spec && only) {
          const report = await repairSpec(dir, only, options);
          print(command, report, flags.brief ? () => renderBrief([report], commands) : renderRepair);
          process.exitCode = VERDICT_EXIT[report.verdictAfter];
          return;
        }
        const result = await repairEverySpec(specs, options);
        print(command, result, () =>
          flags.brief ? renderBrief(result.reports, commands, result) : renderRepositoryRepair(result, commands.repair),
        );
        process.exitCode = VERDICT_EXIT[result.verdictAfter];
      }),
    );
}
