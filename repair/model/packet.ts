// The bounded evidence that a model is shown.

import type { FileSource } from '../../checkout/files.ts';
import type { Place } from '../../languages/places.ts';
import type { Model } from '../../net/model/model.ts';
import type { Change } from '../../schema/changespec.ts';
import type { ReportRun } from '../../schema/report.ts';
import { truncate } from '../../text/words.ts';

const MOST_ITEMS = 12;
const LONGEST_TEXT = 400;

const some = <Item>(items: readonly Item[]) => items.slice(0, MOST_ITEMS);
const short = (text: string | undefined) => text && truncate(text, LONGEST_TEXT);

export function changePackets(changes: readonly Change[]) {
  return some([...new Set(changes)]).map(({ summary, before, after, replacement, evidence }) => ({
    summary: short(summary),
    before: short(before),
    after: short(after),
    replacement,
    providerSays: short(evidence.find(({ quote }) => quote)?.quote),
  }));
}

export function runPacket({ entry, trigger, variant, verdict, old, new: next, differences }: ReportRun) {
  const side = ({ outcome, effects }: ReportRun['old']) => ({
    outcome: short(outcome),
    effects: some(effects).map(({ text }) => short(text)),
  });
  return {
    entry,
    trigger,
    variant,
    verdict,
    before: side(old),
    after: side(next),
    differences: some(differences).map(({ kind, where, old, new: next }) => ({
      kind,
      where: short(where),
      before: short(old),
      after: short(next),
    })),
  };
}

/** The lines around each place, with overlapping stretches joined and each line as it stands in the file. */
export function excerpts(
  { withoutSecrets }: Model,
  source: FileSource,
  places: readonly Pick<Place, 'file' | 'line'>[],
  linesAround: number,
) {
  const stretches: { file: string; firstLine: number; lastLine: number }[] = [];
  for (const { file, line } of places.toSorted((a, b) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  )) {
    const last = stretches.at(-1);
    const firstLine = Math.max(1, line - linesAround);
    if (last?.file === file && firstLine <= last.lastLine + 1) last.lastLine = line + linesAround;
    else stretches.push({ file, firstLine, lastLine: line + linesAround });
  }
  return some(stretches).map(({ file, firstLine, lastLine }) => {
    const lines = withoutSecrets(source.read(file) ?? '')
      .split(/\r?\n/)
      .slice(firstLine - 1, lastLine);
    return { file, firstLine, code: lines.map(short).join('\n') };
  });
}
