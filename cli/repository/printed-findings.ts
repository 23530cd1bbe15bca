// What `check` and `pull` last printed, so that `repair` and `dismiss` can take their ids and places.

import { readdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { writeWhole } from '../../artifacts/derived.ts';
import { quotedCode } from '../../checkout/dismissals.ts';
import { sha256 } from '../../platform/hash.ts';
import type { DetailedFindings } from '../../repository/pull/conclude.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Dismissal } from '../../schema/repository-config.ts';
import { decodeText } from '../../text/decode.ts';
import { cacheFolder } from '../folders.ts';
import { readSpecFile } from '../spec-file.ts';

/** Something that can be dismissed, under the name by which it was printed. */
export interface PrintedSubject {
  name: string;
  line?: number;
  subject: Omit<Dismissal, 'reason'>;
}

/** Each repository has its own, since a spec may be narrowed to what its code names. */
const specFolder = async (dir: string) => path.join(cacheFolder(), 'printed', sha256(await realpath(dir)));
const subjectFile = async (dir: string) => `${await specFolder(dir)}.json`;

function subjectsOf({ findings, pending, unchecked, coverage }: DetailedFindings): PrintedSubject[] {
  const sites = [...findings, ...pending].flatMap((each) => each.sites);
  return [
    ...sites
      .filter(({ standing }) => standing !== 'passed')
      .map(({ file, line, frame, changeId }) => ({
        name: `${file}:${line}`,
        line,
        subject: { file, code: quotedCode(frame.find((row) => row.line === line)?.text ?? ''), change: changeId },
      })),
    ...unchecked.map(({ changeId }) => ({ name: changeId, subject: { change: changeId } })),
    ...coverage.flatMap(({ provider, signs }) => (signs ? { name: provider, subject: { service: provider } } : [])),
  ];
}

/** Only drafts are kept: a verified spec may be withdrawn, so it is always asked of the server. */
export async function rememberPrinted(dir: string, outcome: DetailedFindings, specs: readonly ChangeSpec[]) {
  const drafts = specs.filter(({ status, id }) => status === 'draft' && /^\w+$/.test(id));
  const folder = await specFolder(dir);
  await Promise.allSettled([
    writeWhole(await subjectFile(dir), JSON.stringify(subjectsOf(outcome))),
    ...drafts.map((spec) => writeWhole(path.join(folder, `${spec.id}.json`), JSON.stringify(spec))),
  ]);
}

export function printedSubjects(dir: string): Promise<PrintedSubject[]> {
  return subjectFile(dir)
    .then((file) => readFile(file))
    .then((bytes) => JSON.parse(decodeText(bytes)))
    .catch(() => []);
}

export async function printedSpecs(dir: string, isMeant: (id: string) => boolean): Promise<ChangeSpec[]> {
  const folder = await specFolder(dir);
  const names = await readdir(folder).catch(() => []);
  const files = names.filter((name) => name.endsWith('.json') && isMeant(path.basename(name, '.json')));
  return Promise.all(files.map((name) => readSpecFile(path.join(folder, name))));
}
