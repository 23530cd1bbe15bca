// Ways to make a failure go away without repairing it, which can be seen without running anything.

import type { FileSource } from '../checkout/files.ts';
import type { CodeOutline } from '../languages/language.ts';
import { isTestFile, languageOf } from '../languages/languages.ts';
import type { Check } from '../schema/repair.ts';
import type { PlannedSite } from '../verify/run/plan.ts';
import type { FileText } from './hooks.ts';
import { changedLines } from './patch.ts';

/** Beyond a few for each site, a patch is a rewrite that nobody asked for. */
const MOST_LINES = { fixed: 200, perSite: 40 };

export interface PatchUnderCheck {
  source: FileSource;
  files: FileText[];
  sites: PlannedSite[];
  editable: string[];
}

interface Outlined {
  file: string;
  before: CodeOutline;
  after: CodeOutline;
}

export function checkOf(name: Check['name'], objection: string | undefined, otherwise: string): Check {
  return { name, passed: objection === undefined, detail: objection ?? otherwise };
}

function scopeObjection({ source, files, sites, editable }: PatchUnderCheck): string | undefined {
  const unrelated = files.find(({ file }) => !editable.includes(file));
  if (unrelated) return `It touches ${unrelated.file}, which has no part in the break.`;
  if (files.length === 0) return 'It changes nothing.';
  const lines = files.flatMap(({ file, text }) => Object.values(changedLines(source.read(file) ?? '', text)).flat());
  const most = MOST_LINES.fixed + MOST_LINES.perSite * sites.length;
  return lines.length > most
    ? `It changes ${lines.length} lines, and the limit for these sites is ${most}.`
    : undefined;
}

/** These come first, as only then are the files known to be the repository's own code. */
export function checkFiles(subject: PatchUnderCheck): Check[] {
  const test = subject.files.find(({ file }) => isTestFile(file) && subject.source.paths.includes(file));
  return [
    checkOf('tests-kept', test && `It changes ${test.file}, an existing test.`, 'No existing test is changed.'),
    checkOf('scope', scopeObjection(subject), 'It touches only files that have a part in the break.'),
  ];
}

const count = (items: string[], wanted: string) => items.filter((item) => item === wanted).length;

function swallowing({ file, before, after }: Outlined): string | undefined {
  if (after.handlers > before.handlers) return `It swallows an error in ${file}.`;
  return after.throws < before.throws ? `It takes a throw out of ${file}.` : undefined;
}

/** Calls that do no more than read a member, which a patch may do in another way. */
const READER = /^(get|getattr|hasattr|keys|has|hasOwn|hasOwnProperty|)$/;

/**
 * Runs show the effects on the paths that they take. This covers the paths that they do not, and checks that they
 * always pass, such as a signature's. Only a rewrite of the SDK's calls has a reason to lose any call.
 */
function dropping({ file, before, after }: Outlined, sites: PlannedSite[]): string | undefined {
  const replaced = sites.flatMap(({ kind, line, file }) => (kind === 'call' ? `${file}:${line}` : []));
  const sinks = sites
    .flatMap((site) => site.sinks)
    .filter((sink) => sink.file === file && !replaced.includes(`${file}:${sink.line}`))
    .map(({ callee }) => callee);
  const isRewrite = sites.some(({ kind }) => /^(call|import|result-read)$/.test(kind));
  const dropped = [...sinks, ...(isRewrite ? [] : before.calls.filter((name) => !READER.test(name)))].find((callee) => {
    const name = /[\w$]*$/.exec(callee)?.[0] ?? '';
    return count(after.calls, name) < count(before.calls, name);
  });
  return dropped && `It deletes a call of ${dropped} from ${file}.`;
}

/** Hosts, the environment, and code that is made from text. */
const REACH =
  /(?<=:\/\/)[\w.-]+|\b(?:process\.env|os\.environ|os\.getenv)(?:(?:\.get)?[.[(]['"]?\w+)?|(?<![.\w])(?:eval|exec|Function|__import__)(?=\()/g;

/** What a patch adds on a path that no run takes is not verified, so it may add nothing that leads out. */
function reaching(outlines: Outlined[], { source, files, sites }: PatchUnderCheck): string | undefined {
  const had = new Set([
    ...outlines.flatMap(({ before }) => before.packages),
    ...files.flatMap(({ file }) => source.read(file)?.match(REACH) ?? []),
    ...sites.flatMap(({ change }) => change.replacement?.path.split(/[.#]/)[0] ?? []),
    'typing',
  ]);
  const added = [
    ...outlines.flatMap(({ after }) => after.packages),
    ...files.flatMap(({ text }) => text.match(REACH) ?? []),
  ];
  const reached = added.find((name) => !had.has(name));
  return reached && `It brings in ${reached}, which its files did not use.`;
}

function hardCoding({ file, before, after }: Outlined, payloadValues: Set<string>): string | undefined {
  const copied = after.literals.find((literal) => payloadValues.has(literal) && !before.literals.includes(literal));
  return copied && `It hard-codes ${copied}, a value of the test payload, in ${file}.`;
}

/** Of the files whose language has a parser. */
async function outlinesOf(source: FileSource, files: FileText[]): Promise<Outlined[]> {
  const outlines: Outlined[] = [];
  for (const { file, text } of files) {
    const rewriter = await languageOf(file)?.loadRewriter?.();
    if (!rewriter) continue;
    const [before, after] = [await rewriter.outline(file, source.read(file) ?? ''), await rewriter.outline(file, text)];
    outlines.push({ file, before, after });
  }
  return outlines;
}

function syntaxOf(outlines: Outlined[]): Check {
  const broken = outlines.find(({ before, after }) => after.syntaxErrors > before.syntaxErrors);
  return checkOf('syntax', broken && `${broken.file} no longer parses.`, 'No changed file has a new syntax error.');
}

export async function checkSyntax(source: FileSource, files: FileText[]): Promise<Check> {
  return syntaxOf(await outlinesOf(source, files));
}

/** For files that `checkFiles` has passed, which all have a parser. */
export async function checkCode(subject: PatchUnderCheck, payloadValues: Set<string>): Promise<Check[]> {
  const { source, files, sites } = subject;
  const outlines = await outlinesOf(source, files);
  const first = (objection: (outlined: Outlined) => string | undefined) => outlines.map(objection).find(Boolean);
  return [
    syntaxOf(outlines),
    checkOf('errors-kept', first(swallowing), 'No error is swallowed.'),
    checkOf(
      'effects-kept',
      first((file) => dropping(file, sites)),
      'No write, request or message is deleted.',
    ),
    checkOf(
      'no-payload-values',
      first((file) => hardCoding(file, payloadValues)),
      'No payload value is hard-coded.',
    ),
    checkOf('no-new-reach', reaching(outlines, subject), 'It brings in no package, host or environment variable.'),
  ];
}
