import type { Command } from 'commander';
import { apiPath } from '../../net/service-client.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { ReleaseDetail } from '../../schema/resources/review.ts';
import { deciderName } from '../../specs/promotion-rule.ts';
import { oneLine } from '../../text/markdown.ts';
import { paint, table } from '../../text/terminal.ts';
import { connect } from '../connect.ts';
import { wholeNumber } from '../options.ts';
import { print, wantsJson } from '../output.ts';
import { renderTouched } from '../render/findings.ts';
import { renderRelease } from '../render/releases.ts';
import { renderSpec } from '../render/spec.ts';
import { promoteCommand } from '../review-targets.ts';

interface Options {
  all?: boolean;
  revision?: number;
  alone?: boolean;
  ids?: boolean;
  release?: boolean;
}

export default function (command: Command): void {
  command
    .argument('<spec>', "the spec's id, or the start of it")
    .option('--all', 'list every change')
    .option('--revision <number>', 'an earlier revision', wholeNumber(1))
    .option('--alone', 'leave out the other specs of its release')
    .option('--ids', 'list its changes with their ids, for `edit`')
    .option('--release', 'with --json, print its release instead of the spec')
    .action(async (prefix: string, { all = false, revision, alone, ids, release: asRelease }: Options) => {
      const server = connect();
      const spec = await server.get<ChangeSpec>(apiPath`/v1/changespecs/${prefix}`, { revision });
      const wantsRelease = wantsJson(command) ? asRelease : !alone && !ids && !revision;
      const release = wantsRelease ? await server.get<ReleaseDetail>(apiPath`/v1/releases/${spec.id}`) : undefined;
      print(command, release ?? spec, () => {
        const touched = renderTouched(release?.findings ?? [], all);
        if (release && release.specs.length > 1)
          return touched + renderRelease(release, spec, all) + nextStep(release.specs);
        return `${touched}${ids ? renderChangeIds(spec) : renderSpec(spec, { all })}\n\n${renderProvenance(spec)}${nextStep([spec])}`;
      });
    });
}

function renderChangeIds({ changes }: ChangeSpec): string {
  return table(
    ['CHANGE', 'SEVERITY', 'SUMMARY'],
    changes.map(({ id, severity, summary }) => [oneLine(id), severity, oneLine(summary)]),
  );
}

function renderProvenance({ id, revision, status, digest, provenance }: ChangeSpec): string {
  const { origin, artifacts, verifiedBy, verifiedAt } = provenance;
  const verified = verifiedBy ? `; verified by ${oneLine(deciderName(verifiedBy))} at ${verifiedAt}` : '';
  const cited = artifacts.slice(0, 4).map(({ sha256, url }) => `cites ${sha256.slice(0, 12)} ${oneLine(url)}`);
  if (artifacts.length > cited.length) cited.push(`and ${artifacts.length - cited.length} more artifacts`);
  return paint(
    'dim',
    [`${id} revision ${revision}: ${status}, ${origin} origin${verified}`, digest, ...cited].join('\n'),
  );
}

function nextStep(specs: Pick<ChangeSpec, 'id' | 'revision' | 'digest' | 'status'>[]): string {
  const drafts = specs.filter(({ status }) => status === 'draft');
  return drafts.length > 0 ? `\n\nIf this is right: ${promoteCommand(drafts)}` : '';
}
