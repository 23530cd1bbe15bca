// The deterministic repairs: a field renamed or moved, a method or parameter renamed, a retired value replaced.
import { type FileSource, languageOf } from '../../checkout/files.ts';
import { rewriteJavaScript } from '../../languages/javascript/rewrite/rewrite.ts';
import { applyEdits } from '../../languages/rewriting/edits.ts';
import { type Move, moveOf, type Rewrite, type SourceText, sinceOf } from '../../languages/rewriting/move.ts';
import type { Plan, PlannedSite } from '../../verify/run/plan.ts';
import type { FileText } from '../hooks.ts';
import { obstacleOf } from '../obstacles.ts';
import { rewriteUrls } from './urls.ts';

export interface Rewritten {
  files: FileText[];
  sites: PlannedSite[];
}

/** The likelier rewrite first. */
async function rewritesOf(source: SourceText, moves: Move[]): Promise<Rewrite[]> {
  const language = languageOf(source.file);
  if (language === 'python')
    return (await import('../../languages/python/rewrite/rewrite.ts')).rewritePython(source, moves);
  return language ? [rewriteJavaScript(source, moves)] : [];
}

/** Rewrites those of the sites that a pattern fits. There is a second result only where the SDK's style is in doubt. */
export async function applyPatterns(
  sites: PlannedSite[],
  source: FileSource,
  { spec, contract }: Pick<Plan, 'spec' | 'contract'>,
): Promise<Rewritten[]> {
  const first: Rewritten = { files: [], sites: [] };
  const second: FileText[] = [];
  for (const file of new Set(sites.map((site) => site.file))) {
    const text = source.read(file) ?? '';
    const own = sites.filter((site) => site.file === file && !obstacleOf(site, source, { spec, contract }));
    const moves = own.flatMap((site) => moveOf(site, text, spec, contract) ?? []);
    // Of two reads that start together, the outer one must open first.
    moves.sort((a, b) => b.site.name.end - a.site.name.end);
    const rewrites = await rewritesOf({ file, text, provider: spec.provider, since: sinceOf(spec) }, moves);
    const urls = rewriteUrls(own, text);
    const [likely, other = likely] = rewrites.map(({ edits }) => applyEdits(text, [...edits, ...urls.edits]));
    if (likely === undefined || likely === text) continue;
    first.files.push({ file, text: likely });
    first.sites.push(...(rewrites[0]?.done.map(({ site }) => site).reverse() ?? []), ...urls.sites);
    second.push({ file, text: other ?? likely });
  }
  if (first.files.length === 0) return [];
  const differs = second.some(({ text }, at) => text !== first.files[at]?.text);
  return differs ? [first, { ...first, files: second }] : [first];
}
