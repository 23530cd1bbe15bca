// Puts the successor of a retired value in its place, in any language and in settings. Pure but for reading files.
import type { FileSource } from '../../checkout/files.ts';
import { languageOf } from '../../languages/languages.ts';
import { applyEdits, replacing } from '../../languages/rewriting/edits.ts';
import { modelNameOf } from '../../scan/retired/targets/model-ids.ts';
import type { ChangeSpec } from '../../schema/changespec.ts';
import { retiredBy } from '../../specs/retired.ts';
import { withLastSuccessor } from '../../verify/payloads/successors.ts';
import type { PlannedSite } from '../../verify/run/plan.ts';
import type { FileText } from '../hooks.ts';
import { tableWithout } from '../obstacles.ts';

export interface ValueSwap {
  site: PlannedSite;
  /** As the code spells them. */
  from: string;
  to: string;
}

/** A notice's text becomes code, so only one plain value is taken. This also leaves out "a or b". */
const ONE_VALUE = /^\w[\w.:/@+=-]*$/;

const MODEL = /model|engine/i;

/** Parameters that one model takes and the next may refuse, however a language spells them. */
const TUNING =
  /\b(?:with|set)?(temperature|top_?[pk]|max_?(?:output_?|completion_?)?tokens(?:_?to_?sample)?|(?:presence|frequency)_?penalty|logit_?bias|logprobs|stop(?:_?sequences)?|function_?call|budget_?tokens|reasoning_?effort|response_?format)\b["'\]]*\s*(?::(?!:)|=(?!=)|\((?!\))|,\s*$|(?<=[{,]\s*\w+\s*)[,}])/gim;

/** `...options` and `**options`, whose parameters may be set in any file. */
const SPREAD = /(?:[{,]\s*\.\.\.|[(,{]\s*\*\*)[a-z_(]/i;
/** How many characters on either side of a value are taken to belong to its call. */
const AROUND_VALUE = 300;

/** The swap for a site, or else why there is none. */
export function swapAt(site: PlannedSite, spec: ChangeSpec, source: FileSource): ValueSwap | string {
  const { target, replacement } = withLastSuccessor(site.change, spec);
  const retired = retiredBy(target);
  const { origin } = site.why;
  if (!replacement) return 'The notice names nothing to use in its place';
  if (!ONE_VALUE.test(replacement.path)) return `The notice names no single successor, but \`${replacement.path}\``;
  if (origin.kind === 'literal' && origin.role === 'choice')
    return `It is one of a list of choices, which may have \`${replacement.path}\` already or describe the old value`;
  const from = (source.read(site.file) ?? '').slice(site.name.start, site.name.end);
  const name = retired?.what === 'header' ? retired.value : target.name;
  const path = retired?.what === 'header' ? replacement.path.replace(/^[^=]+: /, '') : replacement.path;
  // `v14.0` is also written `14.0`, by code that adds the letter itself.
  const to = from === name ? path : `v${from}` === name ? path.replace(/^v/, '') : undefined;
  if (site.kind !== 'value' || to === undefined)
    return `It is not written as a plain value. Its successor is \`${path}\``;
  const table = tableWithout(site, to, source);
  return table ? `${table} has an entry for \`${from}\` and none for \`${to}\`` : { site, from, to };
}

/** Why nothing shows that the successor does what the value did. Undefined for a later snapshot of the same model. */
export function doubtAbout({ site, from, to }: ValueSwap, source: FileSource): string | undefined {
  if (retiredBy(site.change.target)?.what !== 'value')
    return `\`${to}\` may answer in another shape than \`${from}\`, and the notice does not say how.`;
  if (/embed/i.test(`${from} ${to}`))
    return `The vectors of \`${to}\` cannot be compared with those of \`${from}\`, so all that are stored must be made again.`;
  const [before, after] = [modelNameOf(from), modelNameOf(to)];
  const isLaterSnapshot =
    before.words === after.words &&
    before.numbers[0] === after.numbers[0] &&
    before.numbers.filter((part) => part.length < 3).join() === after.numbers.filter((part) => part.length < 3).join();
  if (isLaterSnapshot) return undefined;
  const words = [site.change.summary, ...site.change.evidence.map(({ quote }) => quote), source.read(site.file)];
  const mayBeModel = /\d/.test(from + to) || MODEL.test(words.join(' '));
  const otherModel = `\`${to}\` is another model than \`${from}\`, and nothing shows how it behaves in this code.`;
  return doubtAboutParameters(site, to, source) ?? (mayBeModel ? otherModel : undefined);
}

/** A played provider answers alike for every model, so a run cannot verify such a swap. */
export function isModelSwap(site: PlannedSite, spec: ChangeSpec, source: FileSource): boolean {
  const swap = retiredBy(site.change.target)?.what === 'value' ? swapAt(site, spec, source) : undefined;
  return typeof swap === 'object' && doubtAbout(swap, source) !== undefined;
}

function doubtAboutParameters(site: PlannedSite, to: string, source: FileSource): string | undefined {
  // A value that is not an argument may be sent from any file.
  const { origin } = site.why;
  const call = source.read(site.file)?.slice(Math.max(0, site.name.start - AROUND_VALUE), site.name.end + AROUND_VALUE);
  const hasSpread = SPREAD.test(call ?? '');
  const isSentHere = !hasSpread && (origin.kind !== 'literal' || origin.role === 'argument');
  const files = [site.file, ...(isSentHere ? [] : source.paths.filter((file) => languageOf(file)))];
  for (const file of files) {
    const text = source.read(file) ?? '';
    const names = hasSpread || MODEL.test(text) ? [...text.matchAll(TUNING)].map(([, name]) => `\`${name}\``) : [];
    if (names.length > 0)
      return `${file} sets ${[...new Set(names)].join(', ')}, and nothing shows that \`${to}\` takes the same parameters.`;
  }
  return undefined;
}

/** Where a language has patterns, comparisons of the variable that held the value come to accept both. */
export async function swappedFiles(swaps: ValueSwap[], spec: ChangeSpec, source: FileSource): Promise<FileText[]> {
  const files: FileText[] = [];
  for (const file of new Set(swaps.map(({ site }) => site.file))) {
    const text = source.read(file) ?? '';
    const moves = swaps
      .filter(({ site }) => site.file === file)
      .map(({ site, from, to }) => ({ site, name: from, to, steps: [], noun: 'value' }));
    const rewriter = await languageOf(file)?.loadRewriter?.();
    const [rewrite] = (await rewriter?.rewrite({ file, text, provider: spec.provider, since: '' }, moves)) ?? [];
    const plain = moves.filter((move) => !rewrite?.done.includes(move)).map(({ site, to }) => replacing(site.name, to));
    files.push({ file, text: applyEdits(text, [...(rewrite?.edits ?? []), ...plain]) ?? text });
  }
  return files;
}
