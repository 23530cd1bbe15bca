import { type Command, Option } from 'commander';
import type { AssessOptions } from '../../repository/pull/assess.ts';
import type { Verified } from '../../repository/pull/pull.ts';
import { commaList } from '../options.ts';
import { diffReleases, withSourceReaders } from '../repository/source-readers.ts';
import { addVerifyingOptions, deliver, type VerifyingFlags } from '../repository/verifying.ts';
import { withResources } from '../resources.ts';
import { withStatusLine } from '../status-line.ts';

interface Flags extends VerifyingFlags {
  package?: string[];
  refresh?: boolean;
  strict?: boolean;
}

async function checkAll(dir: string, flags: Flags, options: AssessOptions): Promise<Verified> {
  const { survey } = await import('../../repository/survey/survey.ts');
  const { package: packages, refresh, strict } = flags;
  return withSourceReaders((readers) => survey(dir, { ...options, ...readers, packages, refresh, strict }));
}

async function checkBumps(dir: string, base: string, flags: Flags, options: AssessOptions): Promise<Verified> {
  const { check } = await import('../../repository/check/check.ts');
  return check(dir, {
    ...options,
    base,
    packages: flags.package,
    diff: diffReleases,
    async connect({ config }) {
      const { accessOf, findSubscriber } = await import('../repository/access.ts');
      const access = accessOf(dir, config);
      return access && (await findSubscriber(access))?.server;
    },
  });
}

export default function (command: Command): void {
  const withoutBase = (flags: string, description: string) => new Option(flags, description).conflicts('base');
  addVerifyingOptions(command)
    .option('--base <ref>', 'check only the bumps made since this git revision, such as origin/main')
    .option('--package <name>', "also check this package, though it is not known as a provider's SDK", commaList)
    .addOption(withoutBase('--refresh', 'ask every source again, and use no earlier result'))
    .addOption(withoutBase('--strict', 'exit with 4 while a known provider is not checked in full'))
    .action(async (dir: string, flags: Flags) => {
      const { base } = flags;
      const checked = await withResources(flags, (options) =>
        withStatusLine((progress) =>
          base === undefined
            ? checkAll(dir, flags, { ...options, progress })
            : checkBumps(dir, base, flags, { ...options, progress }),
        ),
      );
      await deliver(command, dir, checked, flags);
    });
}
