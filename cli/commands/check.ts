import type { Command } from 'commander';
import { check } from '../../repository/check/check.ts';
import { commaList } from '../options.ts';
import { addVerifyingOptions, deliver, type VerifyingFlags } from '../repository/verifying.ts';
import { withResources } from '../resources.ts';

interface Flags extends VerifyingFlags {
  base: string;
  package?: string[];
}

export default function (command: Command): void {
  addVerifyingOptions(command)
    .requiredOption('--base <ref>', 'the git revision to compare with, such as origin/main')
    .option('--package <name>', "also check this package, though it is not known as a provider's SDK", commaList)
    .action(async (dir: string, flags: Flags) => {
      const checked = await withResources(flags, (options) =>
        check(dir, {
          ...options,
          base: flags.base,
          packages: flags.package,
          async diff({ ecosystem, name, from, to }) {
            const { compareOperands } = await import('../diff/compare.ts');
            return compareOperands(`${ecosystem}:${name}@${from}`, `${ecosystem}:${name}@${to}`, { reach: true });
          },
          async connect({ config }) {
            const { accessOf, findSubscriber } = await import('../repository/access.ts');
            const access = accessOf(dir, config);
            return access && (await findSubscriber(access))?.server;
          },
        }),
      );
      await deliver(command, checked, flags);
    });
}
