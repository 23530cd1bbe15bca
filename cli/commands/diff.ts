import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Severity } from '../../schema/vocabulary.ts';
import { severityRank } from '../../specs/severity.ts';
import { compareOperands } from '../diff/compare.ts';
import { EXIT } from '../exit-codes.ts';
import { print, wantsJson } from '../output.ts';
import { renderSpec } from '../render/spec.ts';
import { renderSpecMarkdown } from '../render/spec-markdown.ts';

interface Options {
  provider?: string;
  all?: boolean;
  markdown?: boolean;
  failOn?: Severity;
  allowRef?: string[];
}

const OPERANDS = `
OLD and NEW are both one of:
  npm:NAME@VERSION, pypi:NAME@VERSION   a release; VERSION may be a tag or a range
  a folder, .tgz, .tar.gz, .whl or .zip  an npm or Python package
  any other file, or a URL               an OpenAPI or Swagger document

Example: headwater diff npm:stripe@17.7.0 npm:stripe@18.0.0`;

function providerId(text: string): string {
  if (/^[a-z0-9][a-z0-9._-]{0,99}$/.test(text)) return text;
  throw new InvalidArgumentError('Use lower-case letters, digits, ".", "_" or "-".');
}

export default function (command: Command): void {
  command
    .argument('<old>')
    .argument('<new>')
    .option('--all', 'list every change, with its evidence')
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 on a change at least this severe').choices(['breaking', 'risky']),
    )
    .option('--provider <id>', "the spec's provider (default: from the catalog, or the package's name)", providerId)
    .option('--allow-ref <origin-or-folder...>', "let a document's $ref reach these as well")
    .addHelpText('after', OPERANDS)
    .action(async (old: string, next: string, { provider, all, markdown, failOn, allowRef }: Options) => {
      const spec = await compareOperands(old, next, { provider, allowRefs: allowRef, reach: wantsJson(command) });
      print(command, spec, () => (markdown ? renderSpecMarkdown : renderSpec)(spec, { all }));
      const fails = failOn && spec.changes.some(({ severity }) => severityRank(severity) <= severityRank(failOn));
      if (fails) process.exitCode = EXIT.failed;
    });
}
