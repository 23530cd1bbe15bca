import path from 'node:path';
import type { Command } from 'commander';
import { CONFIG_FILE, editRepositoryConfig, readRepositoryConfig } from '../../checkout/config.ts';
import { quoteLine } from '../../checkout/dismissals.ts';
import { workingTree } from '../../checkout/working-tree.ts';
import { commandName } from '../../platform/command-name.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import type { Dismissal } from '../../schema/repository-config.ts';
import { oneLine } from '../../text/markdown.ts';
import { print } from '../output.ts';
import { type PrintedSubject, printedSubjects } from '../repository/printed-findings.ts';

type Subject = Omit<Dismissal, 'reason'>;

/** `FILE:LINE:COLUMN` as the details print it, and a path as a shell completes it, are one place. */
function plainName(name: string): string {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(name) ?? [];
  return file ? `${path.posix.normalize(file.replaceAll('\\', '/'))}:${line}` : name;
}

/** With what tells its line from others that read the same. */
function pinnedDown({ name, line, subject }: PrintedSubject, dir: string): Subject {
  const { file, code, change } = subject;
  if (!file || !line) return subject;
  const quoted = quoteLine(workingTree(dir), { file, line });
  if (quoted && quoted.code === code) return { file, ...quoted, change };
  const problem = quoted
    ? `${name} has changed since it was printed.`
    : `Nothing tells ${name} from an earlier line that reads the same. Put a comment above it.`;
  throw new HeadwaterError(
    'input',
    `${problem} Run "${commandName()} check" again, and dismiss the line that it prints.`,
  );
}

async function subjectsNamed(name: string, dir: string): Promise<Subject[]> {
  const found = (await printedSubjects(dir)).filter((each) => each.name === plainName(name));
  if (found.length > 0) return found.map((each) => pinnedDown(each, dir));
  const problem = `The last "check" or "pull" of this repository printed no finding at ${name}.`;
  const advice = `Run "${commandName()} check --details", and give a FILE:LINE, a service or a change's id from it.`;
  throw new HeadwaterError('input', `${problem} ${advice}`);
}

const isSame = (a: Subject, b: Subject) =>
  (['file', 'code', 'below', 'change', 'service'] as const).every((key) => a[key] === b[key]);

export default function (command: Command): void {
  command
    .argument(
      '<finding>',
      'as `check` or `pull` last printed it: FILE:LINE, an unknown service, or the id of an unchecked change',
    )
    .argument('[dir]', 'the repository', '.')
    .requiredOption('--reason <text>', 'why the finding is false')
    .action(async (name: string, dir: string, flags: { reason: string }) => {
      const reason = flags.reason.trim();
      if (!reason) throw new HeadwaterError('input', 'A dismissal needs a --reason that is not empty.');
      const subjects = await subjectsNamed(name.trim(), dir);
      const { dismissed: earlier = [] } = await readRepositoryConfig(dir);
      const dismissed = subjects
        .filter((subject, index) => ![...earlier, ...subjects.slice(0, index)].some((other) => isSame(subject, other)))
        .map((subject) => ({ ...subject, reason }));
      await editRepositoryConfig(dir, (document) => {
        if (earlier.length === 0) document.set('dismissed', document.createNode(dismissed));
        else for (const entry of dismissed) document.addIn(['dismissed'], document.createNode(entry));
      });
      const done = dismissed.length > 0 ? `is dismissed. Commit ${CONFIG_FILE}` : 'was dismissed already';
      print(command, { dismissed }, () => `${oneLine(name)} ${done}.`);
    });
}
