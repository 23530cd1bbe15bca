import type { Command } from 'commander';
import { HeadwaterError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { connect } from '../connect.ts';
import { readUserFile } from '../files.ts';
import { repeated } from '../options.ts';
import { print } from '../output.ts';
import { renderNewDraft } from '../review-targets.ts';
import { readSpecFile } from '../spec-file.ts';

export default function (command: Command): void {
  command
    .argument('<file>', 'a ChangeSpec, such as `diff --json` prints')
    .option('--artifact <file>', 'also store this file, which the spec cites; may be repeated', repeated)
    .option('--reason <text>', 'why, for the audit log')
    .action(async (file: string, { artifact = [], reason }: { artifact?: string[]; reason?: string }) => {
      const spec = await readSpecFile(file);
      const server = connect();
      for (const name of artifact) {
        const bytes = await readUserFile(name);
        const hash = sha256(bytes);
        if (!spec.provenance.artifacts.some((cited) => cited.sha256 === hash)) {
          throw new HeadwaterError('input', `The spec does not cite ${name}, whose SHA-256 is ${hash}.`);
        }
        await server.post('/v1/artifacts', bytes);
      }
      print(
        command,
        await server.call<ChangeSpec>('POST', '/v1/changespecs', { body: spec, query: { reason } }),
        renderNewDraft,
      );
    });
}
