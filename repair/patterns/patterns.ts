// The deterministic repairs: a field renamed or moved, a method or parameter renamed, a retired value replaced.
import type { FileSource } from '../../checkout/files.ts';
import { languageOf } from '../../languages/languages.ts';
import { applyEdits } from '../../languages/rewriting/edits.ts';
import type { Plan, PlannedSite } from '../../verify/run/plan.ts';
import type { FileText } from '../hooks.ts';
import { obstacleOf } from '../obstacles.ts';
import { moveOf, sinceOf } from './moves.ts';
import { rewriteUrls } from './urls.ts';

export interface Rewritten {
  files: FileText[];
  sites: PlannedSite[];
}

/** Rewrites those of the sites that a pattern fits. There is a second result only where the SDK's style is in doubt. */
export async function applyPatterns(
  sites: PlannedSite[],
  source: FileSource,
  { spec, contract }: Pick<Plan, 'spec' | 'contract'>,
  /** The reads at which only the new shape can arrive. */
  past: PlannedSite[] = [],
): Promise<Rewritten[]> {
  const first: Rewritten = { files: [], sites: [] };
  const second: FileText[] = [];
  for (const file of new Set(sites.map((site) => site.file))) {
    const rewriter = await languageOf(file)?.loadRewriter?.();
    if (!rewriter) continue;
    const text = source.read(file) ?? '';
    const own = sites.filter((site) => site.file === file && !obstacleOf(site, source, { spec, contract }));
    const moves = own.flatMap((site) => {
      const move = moveOf(site, text, { spec, contract }, rewriter);
      return move ? { ...move, isPast: past.includes(site) } : [];
    });
    // Of two reads that start together, the outer one must open first.
    moves.sort((a, b) => b.site.name.end - a.site.name.end);
    const rewrites = await rewriter.rewrite({ file, text, provider: spec.provider, since: sinceOf(spec) }, moves);
    const urls = rewriteUrls(own, text);
    const [likely, other = likely] = rewrites.map(({ edits }) => applyEdits(text, [...edits, ...urls.edits]));
    if (likely === undefined || likely === text) continue;
    first.files.push({ file, text: likely });
    const done = rewrites[0]?.done.flatMap((move) => own.filter((site) => site === move.site)) ?? [];
    first.sites.push(...done.reverse(), ...urls.sites);
    second.push({ file, text: other ?? likely });
  }
  if (first.files.length === 0) return [];
  const differs = second.some(({ text }, at) => text !== first.files[at]?.text);
  return differs ? [first, { ...first, files: second }] : [first];
}
