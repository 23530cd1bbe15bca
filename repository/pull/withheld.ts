// Without the documents that a spec cites, code is run on thinner payloads, and may pass where it would fail.
// A relay could hold them back, so only the server's signed word excuses one that is missing.

import { randomUUID } from 'node:crypto';
import { apiPath, type ServiceClient } from '../../net/service-client.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import type { Findings } from '../../schema/findings.ts';
import type { PublicKey } from '../../schema/public-key.ts';
import type { ArtifactAbsence } from '../../schema/resources/feed.ts';
import { isSignedByOneOf } from './trust.ts';

async function isAbsent(server: ServiceClient, sha256: string, keys: readonly PublicKey[]): Promise<boolean> {
  const nonce = randomUUID();
  const answer = await server
    .get<ArtifactAbsence>(apiPath`/v1/artifacts/${sha256}/absence`, { nonce })
    .catch(() => undefined);
  return isSignedByOneOf(keys, { sha256, nonce, isAbsent: true }, answer?.signature);
}

/** An entry for each spec that cites one of the `missing` artifacts which the server should have given. */
export async function withheldArtifacts(
  server: ServiceClient,
  { specs, keys }: { specs: readonly ChangeSpec[]; keys?: readonly PublicKey[] },
  missing: ReadonlySet<string>,
): Promise<Findings['untrusted']> {
  if (!keys) return [];
  const withheld = new Set<string>();
  for (const sha256 of missing) if (!(await isAbsent(server, sha256, keys))) withheld.add(sha256);
  return specs.flatMap(({ id, provider, provenance }) => {
    const cited = provenance.artifacts.find(({ sha256 }) => withheld.has(sha256));
    const advice = "Check the server's storage, and any proxy between it and this machine.";
    return cited ? { id, provider, reason: `The server's copy of ${cited.url} did not arrive. ${advice}` } : [];
  });
}
