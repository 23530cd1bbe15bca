// A draft from a guide: what the notes reader finds in it, and beside that what a model does.
import { readNotes } from '../../diff/notes/read.ts';
import { changesInRelease } from '../../diff/notes/step.ts';
import type { Model } from '../../net/model/model.ts';
import { sha256 } from '../../platform/hash.ts';
import type { AppliesTo, ChangeSpec } from '../../schema/changespec.ts';
import { draftSpec, type FoundChange } from '../../specs/draft.ts';
import { factKeys } from '../../specs/facts.ts';
import { modelChanges } from './model-changes.ts';
import { linesOf, passagesOf } from './passages.ts';

export const MAX_GUIDE_BYTES = 2 * 1024 * 1024;

export interface Guide {
  name: string;
  url: string;
  bytes: Uint8Array;
  charset?: string;
  provider: string;
  from: string | null;
  to: string | undefined;
  appliesTo?: AppliesTo;
}

export async function draftFromGuide(guide: Guide, model: Model | undefined, now: Date): Promise<ChangeSpec> {
  const { name, url, bytes, charset, provider, from, appliesTo } = guide;
  const hash = sha256(bytes);
  const { format, releases } = await readNotes(bytes, {
    name,
    contentType: charset && `text/plain; charset=${charset}`,
  });
  const read = releases
    .flatMap((release) => changesInRelease(release, hash))
    .filter(({ severity }) => severity !== 'info');

  const keyOf = (change: FoundChange) => factKeys({ id: '', ...change }, { provider })[0];
  const known = new Set(read.map(keyOf));
  const added: FoundChange[] = [];
  const unread: string[] = [];
  for (const passage of model ? passagesOf(await linesOf(bytes, format === 'html', charset)) : []) {
    const changes = model && (await modelChanges(model, passage, hash));
    if (!changes) unread.push(`${passage[0]?.line} to ${passage.at(-1)?.line}`);
    for (const change of changes ?? []) {
      if (!known.has(keyOf(change))) added.push(change);
      known.add(keyOf(change));
    }
  }
  return draftSpec(
    { provider, kind: 'notes', location: name },
    {
      name,
      from,
      to: guide.to ?? hash.slice(0, 12),
      appliesTo,
      origin: added.length > 0 ? 'model' : 'mechanical',
      artifacts: [{ sha256: hash, url, capturedAt: now.toISOString(), role: 'notes', charset }],
      warnings: unread.length > 0 ? [`The model gave no usable reading of lines ${unread.join(', ')}.`] : [],
      changes: [...read, ...added],
    },
  );
}
