// Where an SDK has changed a default that a call relies on, writes the old one out. That works with both releases.
import { languageOf } from '../languages/languages.ts';
import { applyEdits } from '../languages/rewriting/edits.ts';
import { isIdentifier } from '../languages/rewriting/move.ts';
import { groupsOf } from '../platform/groups.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import { checkSyntax } from './guards.ts';
import type { FileText } from './hooks.ts';
import { checkAgain } from './outcomes.ts';
import { passes, type RepairProgress } from './progress.ts';
import { isBroken, sitesWhere } from './sites.ts';

/** As JSON. A release's text becomes code, so only what can be nothing but a plain value is taken. */
const PLAIN_DEFAULT = /^(?:true|false|-?\d+(?:\.\d+)?|"[\w.:/ -]*")$/;

export function reliesOnDefault({ change: { rule, layer, before = '', target } }: PlannedSite): boolean {
  const isWritable = PLAIN_DEFAULT.test(before) && isIdentifier(target.name ?? '');
  return rule === 'request-default-changed' && layer === 'sdk' && isWritable;
}

export async function keepOldDefaults(progress: RepairProgress): Promise<void> {
  const { source, survey, spec } = progress;
  const open = sitesWhere(survey, isBroken).filter((site) => reliesOnDefault(site) && progress.canPatch(site.file));
  const files: FileText[] = [];
  const sites: PlannedSite[] = [];
  for (const [file, own] of groupsOf(open, (site) => site.file)) {
    const text = source.read(file) ?? '';
    const rewriter = await languageOf(file)?.loadRewriter?.();
    const moves = own.map((site) => {
      const { target, before = '' } = site.change;
      return { site, name: target.name ?? '', to: before, steps: [], noun: 'option', isDefault: true };
    });
    const [rewrite] = (await rewriter?.rewrite({ file, text, provider: spec.provider, since: '' }, moves)) ?? [];
    const patched = rewrite && applyEdits(text, rewrite.edits);
    if (!patched || patched === text) continue;
    files.push({ file, text: patched });
    sites.push(...own.filter((site) => rewrite.done.some((move) => move.site === site)));
  }
  if (files.length === 0) return;

  const names = [...new Set(sites.map(({ change }) => change.target.name))].join(', ');
  const attempt = progress.begin(`Keep the old default of ${names}`, 'pattern', sites);
  const after = await progress.surveyWith(files, progress.resourcesFor(attempt));
  if (passes(attempt, [await checkSyntax(source, files), checkAgain(survey, after, sites)])) {
    const assumptions = [
      `The code should go on doing what it did. The provider now prefers another default for ${names}.`,
    ];
    await progress.offer(attempt, { files, survey: after, assumptions, uncertain: [] });
  }
  progress.attempts.push(attempt);
}
