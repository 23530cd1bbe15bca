import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import {
  MAX_NOTES_BYTES,
  type NotedRelease,
  type NoteEntry,
  type NoteFact,
  type Notes,
} from '../../diff/notes/model/notes.ts';
import { isAfter } from '../../diff/notes/news.ts';
import { readNotes } from '../../diff/notes/read.ts';
import { HeadwaterError } from '../../platform/errors.ts';
import { countBySeverity } from '../../specs/severity.ts';
import { inertJsonInLog } from '../../text/ci-log.ts';
import { plain } from '../../text/markdown.ts';
import { paint } from '../../text/terminal.ts';
import { plural, truncate } from '../../text/words.ts';
import { readUserFile } from '../files.ts';
import { note, print } from '../output.ts';

interface Options {
  selector?: string;
  since?: string;
  all?: boolean;
  spec?: boolean;
  provider: string;
}

const COLOURS = { breaking: 'red', risky: 'yellow', info: 'dim' } as const;
const LONGEST_SHOWN = 200;

const MORE_HELP = `
--json prints {format, warnings, releases: [{version, date, title, entries}]}. An entry has text, line,
markedBreaking, severity, facts and sunsetOn. A file with no notes in it gives exit code 2.
From a page of retirements, --spec leaves out old entries that a scan cannot place, unless --since is given.`;

export default function (command: Command): void {
  command
    .argument(
      '<file>',
      'a Markdown, MDX or reStructuredText changelog, an HTML page, a feed, or GitHub releases as JSON',
    )
    .option('--selector <css>', 'the part of an HTML page that holds the notes')
    .option('--since <version>', 'only the releases after this version or date')
    .option('--all', 'also list the entries that are only information')
    .option('--spec', 'print a draft ChangeSpec of the shutdowns and breaking entries, for "headwater scan"')
    .option('--provider <id>', "the draft's provider", 'unknown')
    .addHelpText('after', MORE_HELP)
    .action(async (file: string, options: Options) => {
      const bytes = await readUserFile(file, MAX_NOTES_BYTES);
      const notes = await readNotes(bytes, { name: file, selector: options.selector });
      if (notes.releases.length === 0) {
        throw new HeadwaterError('input', [`No release notes were found in ${file}.`, ...notes.warnings].join(' '));
      }
      notes.warnings.forEach(note);
      if (options.since) notes.releases = releasesAfter(notes.releases, options.since);
      if (options.spec)
        print(
          command,
          await draftOf(notes, file, bytes, options),
          (spec) => JSON.stringify(spec, null, 2),
          inertJsonInLog,
        );
      else print(command, notes, () => render(notes, options.all === true));
    });
}

function releasesAfter(releases: NotedRelease[], since: string): NotedRelease[] {
  if (releases.some((release) => isAfter(release, since) !== undefined))
    return releases.filter((release) => isAfter(release, since));
  throw new HeadwaterError(
    'input',
    `No release can be compared with --since ${since}. Give a version, or a date as YYYY-MM-DD.`,
  );
}

async function draftOf({ releases }: Notes, file: string, bytes: Uint8Array, options: Options) {
  const { providerIdSchema } = await import('../../schema/changespec.ts');
  const { parseInput } = await import('../../platform/validate.ts');
  const { fileSpec } = await import('../../diff/notes/file-spec.ts');
  const provider = parseInput(providerIdSchema, options.provider, '--provider');
  const origin = {
    name: path.basename(file),
    url: pathToFileURL(file).href,
    bytes,
    provider,
    since: options.since ?? null,
  };
  return fileSpec(releases, origin, new Date());
}

function render({ format, releases }: Notes, all: boolean): string {
  const lines = releases.flatMap((release) => {
    const shown = release.entries.filter(({ severity }) => all || severity !== 'info');
    return [headingOf(release), ...shown.flatMap(entryLines)];
  });
  const { breaking, risky, info } = countBySeverity(releases.flatMap(({ entries }) => entries));
  const hidden = all || info === 0 ? '' : ' (--all lists these too)';
  const total = `${plural(releases.length, 'release')} read as ${format}: ${breaking} breaking, ${risky} risky, ${info} info${hidden}`;
  return [...lines, '', total].join('\n');
}

function headingOf({ version, date, title, stage, entries, package: name }: NotedRelease): string {
  const label = version ? [name, version, date] : [title.includes(date ?? title) ? '' : date, title];
  const count = paint('dim', plural(entries.length, 'entry', 'entries'));
  return `${paint('bold', plain([...label, stage && `(${stage})`].filter(Boolean).join('  ')))}  ${count}`;
}

function entryLines({ severity, markedBreaking, line, text, facts, sunsetOn }: NoteEntry): string[] {
  const label = paint(COLOURS[severity], (markedBreaking ? 'marked' : severity).padEnd(8));
  const details = [...facts.map(describeFact), ...(sunsetOn ? [`stops on ${sunsetOn}`] : [])];
  return [
    `  ${label} ${paint('dim', String(line).padStart(5))}  ${plain(truncate(text, LONGEST_SHOWN))}`,
    ...details.map((detail) => paint('dim', `${' '.repeat(20)}${plain(truncate(detail, LONGEST_SHOWN))}`)),
  ];
}

function describeFact({ action, target, replacement }: NoteFact): string {
  const { kind, name, within = [], member, owners, method, path } = target;
  const inner =
    kind === 'value' || kind === 'parameter' ? [name, member && `of ${member}`] : [[...within, name].join('.')];
  const parts = [action, kind, ...inner, owners && `on ${owners.join(', ')}`, name && path && 'in', method, path];
  return [...parts, replacement && `→ ${replacement.path}`].filter(Boolean).join(' ');
}
