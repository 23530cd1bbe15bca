// How a reviewer names content on the command line: `ID@DIGEST`, where either may be just its start.
import { apiPath, type ServiceClient } from '../net/service-client.ts';
import { commandName } from '../platform/command-name.ts';
import { HeadwaterError } from '../platform/errors.ts';
import type { ChangeSpec } from '../schema/changespec.ts';
import type { Decision, ReleaseDetail, SpecSummary } from '../schema/resources/review.ts';
import { specName } from './render/releases.ts';

const SHOWN_DIGITS = 12;
const FEWEST_DIGITS = 8;

type Named = Pick<SpecSummary, 'id' | 'digest' | 'revision'>;
export type Decided = Omit<ChangeSpec, 'changes' | 'reach'>;

export interface DecisionOptions {
  digest?: string;
  release?: boolean;
  reason?: string;
}

const digits = (digest: string) => digest.replace(/^sha256:/, '');

/** The command that promotes exactly these revisions. */
export function promoteCommand(specs: readonly Named[]): string {
  return `${commandName()} promote ${specs.map(({ id, digest }) => `${id}@${digits(digest).slice(0, SHOWN_DIGITS)}`).join(' ')}`;
}

/** An id alone names content only while the spec has one revision. */
function requireSeen({ id, digest, revision }: Named, seen: string | undefined): void {
  const advice = `Read it with "${commandName()} show ${id}", which ends with the command to run.`;
  if (seen === undefined) {
    if (revision > 1)
      throw new HeadwaterError('conflict', `Spec ${id} has been revised, so its digest must be named. ${advice}`);
  } else if (digits(seen).length < FEWEST_DIGITS) {
    throw new HeadwaterError('input', `Give at least ${FEWEST_DIGITS} digits of the digest of ${id}.`);
  } else if (!digits(digest).startsWith(digits(seen))) {
    throw new HeadwaterError('conflict', `Spec ${id} is not the content with the digest ${seen}. ${advice}`);
  }
}

/** Promotes or rejects the named specs in one step. Also gives the drafts that remain in their releases. */
export async function decide(
  server: ServiceClient,
  decision: Decision['decision'],
  names: string[],
  options: DecisionOptions,
) {
  const chosen = new Map<string, Named>();
  const drafts = new Map<string, SpecSummary>();
  for (const name of names) {
    const [prefix = '', seen = options.digest] = name.split('@');
    const { specs } = await server.get<ReleaseDetail>(apiPath`/v1/releases/${prefix}`);
    const named = specs.find(({ id }) => id === prefix) ?? specs.find(({ id }) => id.startsWith(prefix));
    for (const spec of specs) {
      if (spec.status === 'draft') drafts.set(spec.id, spec);
      if (spec !== named && !(options.release && spec.status === 'draft')) continue;
      if (decision === 'promote' || seen) requireSeen(spec, spec === named ? seen : undefined);
      chosen.set(spec.id, spec);
    }
  }
  const specs = [...chosen.values()].map(({ id, digest }) => ({ id, digest }));
  const { items } = await server.post<{ items: Decided[] }>('/v1/decisions', {
    decision,
    specs,
    reason: options.reason,
  });
  return { items, remaining: [...drafts.keys()].filter((id) => !chosen.has(id)) };
}

export function renderDecided({ items, remaining = [] }: { items: Decided[]; remaining?: string[] }): string {
  const lines = items.map(
    (spec) => `${spec.id} is ${spec.status}: ${specName(spec)}, revision ${spec.revision}, ${spec.digest}`,
  );
  if (remaining.length > 0) lines.push(`Still drafts in the same release: ${remaining.join(', ')}`);
  return lines.join('\n');
}

export function renderNewDraft(spec: ChangeSpec): string {
  return `${spec.id} is a draft at revision ${spec.revision}: ${specName(spec)}\nTo put it in force: ${promoteCommand([spec])}`;
}
