// A document as it stands, for a command that has no earlier revision to compare it with.
import { RETIREMENT_LIST } from '../../../specs/retired.ts';
import { bytesOf, citationsOf, storeFiles } from './advance.ts';
import { readFiles, type Snapshot } from './snapshot.ts';
import type { OpenApiContext } from './state.ts';

/** Drafts one list of the operations that have an end date. It is drafted even when empty, as it lists the others too. */
export async function draftSunsets(context: OpenApiContext, snapshot: Snapshot): Promise<void> {
  const read = await readFiles(context, snapshot, []);
  const { title, ...found } = await context.compute('readSunsets', await bytesOf(context, read, snapshot.label));
  const files = await storeFiles(context, read);
  const step = { ...found, name: title, from: null, to: RETIREMENT_LIST, artifacts: citationsOf({ files }, 'new') };
  await context.commit({ state: { drafted: 1 }, steps: [step] });
}
